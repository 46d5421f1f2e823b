// The frame of a page: its contents, the bar on a phone, copy buttons, and what is too wide to fit.
{
  const article = document.querySelector("article");
  const contents = document.querySelector("nav.contents");
  const all = (selector, root = article) => [...root.querySelectorAll(selector)];

  contents.addEventListener("click", ({ target }) => {
    if (target.closest("a") && contents.matches(":popover-open")) contents.hidePopover();
  });
  const showPlace = () => {
    const here = contents.querySelector("[aria-current=page]");
    if (here) contents.scrollTop = here.offsetTop + here.parentElement.offsetHeight + 90 - contents.clientHeight;
  };
  new ResizeObserver(showPlace).observe(contents);

  addEventListener("keydown", (event) => {
    const typing = event.target.closest("input, textarea, [contenteditable]");
    if (event.key !== "/" || typing || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (!contents.offsetWidth && contents.querySelector(".find")) contents.showPopover();
    document.querySelector(".find input").focus();
  });

  // Mark the section that is being read.
  const reading = new IntersectionObserver(
    (changes) => {
      for (const { target, isIntersecting } of changes) {
        contents.querySelector(`.sections [href="#${target.id}"]`)?.classList.toggle("reading", isIntersecting);
      }
    },
    { rootMargin: "-25% 0px -75%" },
  );
  for (const section of all(":scope > section > section")) reading.observe(section);

  // The bar returns when the reader scrolls up, but never over an explorer or its controls.
  const bar = document.querySelector(".bar");
  const explorersInView = new Set();
  const watcher = new IntersectionObserver((changes) => {
    for (const { target, isIntersecting } of changes) explorersInView[isIntersecting ? "add" : "delete"](target);
    if (explorersInView.size) bar.classList.remove("recalled");
  });
  for (const explorer of all(".linreg-explorer")) watcher.observe(explorer);
  let lastY = 0;
  addEventListener("scroll", () => {
    const rise = lastY - scrollY;
    if (Math.abs(rise) < 12) return;
    bar.classList.toggle("recalled", rise > 0 && rise < innerHeight && !explorersInView.size);
    lastY = scrollY;
  });

  // The clipboard is not offered to a page served over plain HTTP.
  const listings = navigator.clipboard ? all(".highlight") : [];
  for (const listing of listings.filter((box) => !box.closest(".exercise-code, .stream, .text_plain, .highlight-text"))) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "copy", textContent: "Copy" });
    button.addEventListener("click", async () => {
      const code = listing.querySelector("pre").cloneNode(true);
      for (const promptOrResult of all(".gp, .go", code)) promptOrResult.remove();
      button.textContent = await navigator.clipboard.writeText(code.textContent.trim()).then(() => "Copied", () => "Not copied");
      setTimeout(() => (button.textContent = "Copy"), 1500);
    });
    listing.append(button);
  }

  // A box that scrolls sideways fades where there is more, and can be reached by keyboard.
  const hidden = (box) => {
    const sides = [box.scrollLeft > 1 && "left", box.scrollWidth - box.clientWidth - box.scrollLeft > 1 && "right"];
    return sides.filter(Boolean).join(" ");
  };
  const signal = (box, sides) => {
    if (sides === (box.dataset.more ?? "")) return;
    if (sides) Object.assign(box, { tabIndex: 0 }).dataset.more = sides;
    else for (const name of ["tabindex", "data-more"]) box.removeAttribute(name);
  };
  addEventListener("scroll", ({ target }) => target.dataset?.more && signal(target, hidden(target)), true);

  // Before that, a formula shrinks as far as stays legible. All reads come before all writes, so
  // that the page is laid out once for each step.
  function fit(boxes) {
    const formulas = boxes.filter((box) => box.matches(".clauses"));
    for (const formula of formulas) formula.style.fontSize = "";
    const ratios = formulas.map((formula) => formula.clientWidth / formula.scrollWidth);
    formulas.forEach((formula, i) => {
      if (ratios[i] < 1) formula.style.fontSize = `${Math.max(ratios[i] - 0.02, 0.78)}em`;
    });
    boxes.map(hidden).forEach((sides, i) => signal(boxes[i], sides));
  }

  // A box is fitted once the browser has reason to lay it out, and again when its size changes.
  const sizes = new ResizeObserver((changes) => {
    const boxes = changes.filter((change) => change.contentRect.width).map((change) => change.target);
    requestAnimationFrame(() => fit(boxes));
  });
  window.keepFitted = (root) => {
    for (const box of all(".clauses, .highlight > pre, .table-box, .text_html:has(table)", root)) {
      sizes.unobserve(box);
      sizes.observe(box);
    }
  };
  keepFitted(article);
  document.fonts.addEventListener("loadingdone", () => keepFitted(article));
}
