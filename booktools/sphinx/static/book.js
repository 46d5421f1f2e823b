// A formula that is too wide for a phone shrinks, as far as stays legible, before it scrolls.
function fitFormulas() {
  const formulas = [...document.querySelectorAll(".bd-article div.math .clauses")];
  for (const formula of formulas) formula.style.fontSize = "";
  const ratios = formulas.map((formula) => formula.parentElement.clientWidth / formula.scrollWidth);
  formulas.forEach((formula, i) => {
    if (ratios[i] > 0 && ratios[i] < 1) formula.style.fontSize = `${Math.max(ratios[i], 0.75)}em`;
  });
}

// Whatever scrolls sideways on a narrow screen must be reachable by keyboard too.
function fitToScreen() {
  fitFormulas();
  const candidates = ".bd-article :is(div.math, pre, .text_html, .pst-scrollable-table-container)";
  for (const box of document.querySelectorAll(candidates)) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  }
}
addEventListener("load", () => document.fonts.ready.then(fitToScreen));
addEventListener("resize", fitToScreen);
addEventListener("toggle", fitToScreen, true);
