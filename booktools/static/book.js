// Whatever scrolls sideways on a narrow screen must be reachable by keyboard too.
function markScrollers() {
  const candidates = ".bd-article :is(div.math, mjx-container, pre, .text_html, .pst-scrollable-table-container)";
  for (const box of document.querySelectorAll(candidates)) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  }
}
addEventListener("load", () => Promise.resolve(window.MathJax?.startup?.promise).then(markScrollers));
addEventListener("resize", markScrollers);
addEventListener("toggle", markScrollers, true);
