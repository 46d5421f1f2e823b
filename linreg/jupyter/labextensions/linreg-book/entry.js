// A Jupyter extension for the two things that no notebook's own text can mend. It imports nothing,
// so it needs no build: the last lines give it the shape in which Jupyter loads a prebuilt one.
(() => {
  /** jupyterlab-myst leaves the formulas inside HTML as bare TeX, and a fold with no triangle. */
  function typesetFolds(app) {
    const style = document.head.appendChild(document.createElement("style"));
    style.textContent = `
      .myst details:not([class]) > summary { all: revert; cursor: pointer }
      .myst details:not([class]) > pre { margin-block: 1em }`;

    const typeset = ({ target: fold }) => {
      const typesetter = app.shell.currentWidget?.content?.rendermime?.latexTypesetter;
      if (!typesetter || !fold.matches("details[open]") || !fold.closest(".myst")) return;
      for (const formula of fold.querySelectorAll(".math-inline, .math-display")) {
        const tex = formula.textContent;
        formula.textContent = formula.matches(".math-inline") ? `\\(${tex}\\)` : `\\[${tex}\\]`;
        formula.className = "";
      }
      typesetter.typeset(fold);
    };
    document.addEventListener("toggle", typeset, { capture: true });
  }

  /** Notebook 7 opens a link to another notebook in a new tab, and drops the cell that it names. */
  function keepTargets(app) {
    const base = app.serviceManager.serverSettings.baseUrl;
    const follow = (event) => {
      const link = event.target.closest?.("a[href*='.ipynb'][href*='#cell-id=']");
      if (!link?.href.startsWith(`${base}files/`)) return;
      event.preventDefault();
      event.stopPropagation();
      const [file] = link.href.slice(`${base}files/`.length).split(/[?#]/);
      window.open(`${base}notebooks/${file}${link.hash}`);
    };
    document.addEventListener("click", follow, { capture: true });

    const { hash } = location;
    const arrive = () => app.shell.currentWidget?.setFragment?.(hash);
    if (hash.startsWith("#cell-id=")) app.shell.currentChanged.connect(arrive);
  }

  const plugin = {
    id: "linreg-book:reading",
    autoStart: true,
    activate(app) {
      typesetFolds(app);
      if (app.name === "Jupyter Notebook") keepTargets(app);
    },
  };
  (window._JUPYTERLAB ??= {})["linreg-book"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
