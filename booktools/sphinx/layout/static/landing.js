// Arriving from a search: mark the words in the section, and show the passage that was quoted.
addEventListener("DOMContentLoaded", () => {
  const query = new URLSearchParams(location.search).get("highlight");
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  const match = matcher(query ?? "");
  if (!target || !match.terms.length) return;

  // The passages and the omissions of booktools/sphinx/lookup.py.
  const SKIPPED = ".downloads, summary, form, .exercise-badge, .exercise-code, .cell_output pre, .shelf, .plaything";
  const isEntry = target.matches("dt");
  const heading = isEntry ? target : target.querySelector("h1, h2, h3, h4");
  const body = isEntry ? target.parentElement.querySelector(`#${CSS.escape(target.id)} ~ dd`) : target;
  const passages = [...body.querySelectorAll("p, dt, figcaption"), ...body.querySelectorAll("pre")].filter(
    (passage) => !passage.closest(SKIPPED) && (isEntry || passage.closest("section[id]") === target),
  );
  const textsOf = (passage) => {
    const walker = document.createTreeWalker(passage, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) if (!walker.currentNode.parentElement.closest(".katex-mathml")) texts.push(walker.currentNode);
    return texts;
  };
  const blocks = [heading, ...passages].filter(Boolean);
  const texts = blocks.map(textsOf);
  const best = blocks[match.best(texts.map((nodes) => nodes.map((node) => node.data).join("")))];
  for (const node of texts.flat()) {
    const parts = match.marked(node.data);
    if (parts.length > 1) node.replaceWith(...parts);
  }
  if (!best) return;
  for (let fold = best; (fold = fold.parentElement.closest("details")); ) fold.open = true;

  // Back and Reload return the reader to where they were.
  if (performance.getEntriesByType("navigation")[0]?.type !== "navigate") return;
  const land = () => (best === heading ? target.scrollIntoView() : (best.querySelector("mark") ?? best).scrollIntoView({ block: "center" }));
  land();
  const moved = new AbortController();
  for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, () => moved.abort(), { once: true });
  // The fonts, and formulas whose layout was put off, change the height of what is above.
  addEventListener("load", () => document.fonts.ready.then(() => requestAnimationFrame(() => setTimeout(() => moved.signal.aborted || land()))));
});
