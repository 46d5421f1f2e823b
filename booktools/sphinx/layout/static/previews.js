// Show a term, statement or equation beside the link to it: on hover, on focus, or at a tap.
{
  const card = Object.assign(document.createElement("div"), { id: "preview", hidden: true, role: "tooltip" });
  const root = new URL(document.documentElement.dataset.root, location);
  const loaded = {};
  let current, timer, touched;

  // Each page's previews are a script, which is loaded when one of them is first wanted.
  function previewsOf(link) {
    const path = link.pathname.endsWith("/") ? `${link.pathname}index` : link.pathname;
    const page = path.slice(root.pathname.length).replace(/\.html$/, "");
    return (loaded[page] ??= new Promise((resolve) => {
      const script = document.createElement("script");
      script.src = `${root}_static/previews/${page}.js`;
      script.onload = () => resolve(script.previews);
      script.onerror = () => (delete loaded[page], resolve({}));
      document.head.append(script);
    }));
  }

  function place(link) {
    const line = link.getClientRects()[0];
    const below = innerHeight - link.getBoundingClientRect().bottom;
    card.style.maxHeight = `${Math.max(below, line.top) - 20}px`;
    const { offsetWidth: width, offsetHeight: height } = card;
    const left = Math.min(line.left - 24, link.closest("main").getBoundingClientRect().right + 8 - width);
    const top = height + 16 < below ? innerHeight - below + 6 : line.top - height - 6;
    card.style.left = `${Math.max(left, 8) + scrollX}px`;
    card.style.top = `${top + scrollY}px`;
  }

  /** Resolves to whether the link has a preview. */
  async function show(link) {
    hide();
    current = link;
    const html = (await previewsOf(link))[decodeURIComponent(link.hash.slice(1))];
    if (!html || current !== link) return Boolean(html);
    card.innerHTML = html;
    for (const part of card.querySelectorAll("[id]")) part.removeAttribute("id");
    for (const inner of card.querySelectorAll("a")) inner.href = new URL(inner.getAttribute("href"), link.href);
    const words = link.hash.startsWith("#term-") ? "Open the glossary" : "Go there";
    card.append(Object.assign(document.createElement("a"), { className: "go", href: link.href, textContent: words }));
    document.querySelector("main").append(card);
    card.hidden = false;
    keepFitted(card);
    place(link);
    link.setAttribute("aria-describedby", card.id);
    return true;
  }

  function hide() {
    clearTimeout(timer);
    current?.removeAttribute("aria-describedby");
    current = null;
    card.hidden = true;
  }

  const linkAt = ({ target }) => target.closest?.("a[data-preview]");
  addEventListener("pointerover", (event) => {
    if (event.pointerType !== "mouse") return;
    const link = linkAt(event);
    clearTimeout(timer);
    if (link && link !== current) timer = setTimeout(show, 200, link);
    else if (!link && current && current !== document.activeElement && !card.contains(event.target)) timer = setTimeout(hide, 250);
  });
  addEventListener("pointerdown", (event) => (touched = event.pointerType !== "mouse"));
  addEventListener("keydown", (event) => {
    touched = false;
    if (event.key === "Escape") hide();
  });
  addEventListener("focusin", (event) => {
    const link = linkAt(event);
    if (link?.matches(":focus-visible") && !touched) show(link);
    else if (link !== current && !card.contains(event.target)) hide();
  });
  addEventListener("click", async (event) => {
    const link = linkAt(event);
    if (link && touched && link !== current) {
      event.preventDefault(); // a second tap follows the link
      if (!(await show(link))) location = link.href;
    } else if (!card.contains(event.target) || event.target.closest("a")) hide();
  });
}
