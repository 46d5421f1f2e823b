// Turns each starter into an editor with a Run button, where the site has a Python runtime.
(() => {
  "use strict";

  // booktools.runner.runtime adds this tag, so a book without the runtime never asks for it.
  const runtime = document.querySelector('meta[name="linreg-python"]');
  if (!runtime || !location.protocol.startsWith("http")) return;

  const { Python, addKeys } = window.linregRunner;
  const python = new Python(new URL(runtime.content, location.href).href);

  const KEYS = "Ctrl+Enter runs. Tab indents while you edit; Esc, then Tab, moves on.";
  const ENDINGS = {
    stopped: "Stopped. Your code is unchanged.",
    unavailable: "Python could not be loaded. Check your connection and press Run again.",
    crashed: "Python crashed, perhaps for lack of memory. Run starts it afresh.",
  };

  const make = (tag, className, textContent = "") =>
    Object.assign(document.createElement(tag), { className, textContent });

  /** Storage may be blocked or full. The editor still works then, and says that it cannot save. */
  function load(key) {
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  }

  function save(key, value) {
    try {
      if (value === null) localStorage.removeItem(key);
      else localStorage.setItem(key, value);
      return true;
    } catch {
      return false;
    }
  }

  class Runner {
    busy = false;
    editor = make("textarea", "runner-editor");
    printed = make("pre", "runner-printed");
    runButton = make("button", "exercise-button primary runner-run", "Run");
    stopButton = make("button", "exercise-button runner-stop", "Stop");
    resetButton = make("button", "exercise-button runner-reset", "Reset");
    undoButton = make("button", "exercise-button runner-undo", "Restore my answer");
    progress = make("progress", "runner-progress");
    status = make("span", "runner-status");
    output = make("pre", "runner-output");
    verdict = make("pre", "runner-verdict");

    constructor(root) {
      const { exercise, number } = root.closest(".exercise-block").dataset;
      this.root = root;
      this.starter = root.querySelector("pre").textContent.trimEnd();
      // Two courses on one host keep separate answers.
      this.key = `linreg:${new URL(".", location.href).pathname}:${exercise}`;
      this.replaced = load(`${this.key}:replaced`);
      this.build(exercise, number);
      this.listen();
      this.editor.value = load(this.key) ?? this.starter;
      this.redraw();
    }

    build(exercise, number) {
      const { editor, runButton, stopButton, resetButton, undoButton, progress, status } = this;
      const keys = make("p", "runner-keys", KEYS);
      keys.id = `${exercise}-keys`;
      Object.assign(editor, { spellcheck: false, wrap: "off", autocapitalize: "off" });
      editor.setAttribute("autocorrect", "off");
      editor.setAttribute("aria-label", `Your code for Exercise ${number}`);
      editor.setAttribute("aria-describedby", keys.id);
      progress.setAttribute("aria-label", "Loading Python");
      status.setAttribute("role", "status");
      progress.hidden = stopButton.hidden = true;
      const bar = make("div", "runner-bar");
      bar.append(runButton, stopButton, resetButton, undoButton, progress, status);
      const announced = make("div", "");
      announced.setAttribute("aria-live", "polite");
      announced.append(this.verdict);
      this.output.tabIndex = this.verdict.tabIndex = 0;
      this.root.replaceChildren(editor, this.printed, keys, bar, this.output, announced);
    }

    listen() {
      addKeys(this.editor, () => this.run());
      this.editor.addEventListener("input", () => this.store());
      this.runButton.addEventListener("click", () => this.run());
      this.stopButton.addEventListener("click", () => python.stop());
      this.resetButton.addEventListener("click", () => this.replace(this.starter));
      this.undoButton.addEventListener("click", () => this.replace(this.replaced));
      // Follow another tab, so that a stale copy here cannot overwrite newer work.
      addEventListener("storage", ({ key }) => {
        if (key !== this.key) return;
        this.editor.value = load(this.key) ?? this.starter;
        this.replaced = load(`${this.key}:replaced`);
        this.redraw();
      });
    }

    redraw() {
      this.editor.rows = this.editor.value.split("\n").length + 1;
      this.printed.textContent = this.editor.value;
      this.undoButton.hidden = this.replaced === null;
    }

    store() {
      const code = this.editor.value;
      if (!save(this.key, code === this.starter ? null : code)) {
        this.status.textContent = "This browser is not saving your answer. Copy it before you go.";
      }
      this.redraw();
    }

    /** Put `code` in the editor, and keep any work that it replaces, across reloads too. */
    replace(code) {
      const current = this.editor.value;
      if (code === current) return;
      if (this.busy) python.stop();
      this.replaced = current === this.starter ? null : current;
      save(`${this.key}:replaced`, this.replaced);
      this.editor.value = code;
      this.clear(code === this.starter ? "The starter is back." : "Your answer is back.");
      if (this.replaced === null) this.resetButton.focus();
      this.store();
    }

    clear(status) {
      this.output.textContent = this.verdict.textContent = "";
      delete this.root.dataset.verdict;
      this.status.textContent = status;
    }

    run() {
      if (this.busy) return;
      this.clear("Loading Python…");
      this.setBusy(true);
      python.run(this.editor.value, (message) => this.receive(message));
    }

    setBusy(busy) {
      if (document.activeElement === this.stopButton) this.runButton.focus();
      this.busy = busy;
      this.root.dataset.state = busy ? "busy" : "idle";
      this.runButton.setAttribute("aria-disabled", busy);
      this.stopButton.hidden = !busy;
    }

    receive({ kind, text, fraction, ended }) {
      this.progress.hidden = kind !== "progress";
      if (kind === "progress") {
        this.progress.value = fraction;
        if (this.status.textContent !== text) this.status.textContent = text;
      } else if (kind === "running") {
        this.status.textContent = "Running…";
      } else if (kind === "output") {
        this.output.append(text);
      } else if (ended) {
        if (text) this.output.append(text);
        const finished = this.root.dataset.verdict ? "" : "Finished without calling linreg.check.";
        this.status.textContent = ENDINGS[kind] ?? finished;
        this.setBusy(false);
      } else {
        // A run may bring several verdicts, and then an error.
        this.verdict.append(this.root.dataset.verdict ? `\n\n${text}` : text);
        this.root.dataset.verdict = kind;
      }
    }
  }

  for (const root of document.querySelectorAll(".exercise-code")) new Runner(root);
})();
