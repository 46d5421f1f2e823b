// What lies under an editor: the result of the last run, and the list of earlier answers.
(() => {
  "use strict";

  const { make } = window.linregPractice;
  const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

  /** Leave equal text alone, or a screen reader would announce it again. */
  function setText(element, text) {
    if (element.textContent !== text) element.textContent = text;
  }

  function fold(className, summary, ...contents) {
    const details = make("details", `runner-fold ${className}`);
    details.append(make("summary", "", summary), ...contents);
    return details;
  }

  /** A run's output and verdicts. They are shown as such only under the code that gave them. */
  class Result {
    element = make("div", "");
    #output = make("pre", "runner-output");
    #verdict = make("pre", "runner-verdict");
    #remarks = make("pre", "");
    #outdated = fold("runner-outdated", "What the last run said, before the change", this.#remarks);

    constructor() {
      const announced = make("div", "");
      announced.setAttribute("aria-live", "polite");
      announced.append(this.#verdict);
      this.#output.tabIndex = this.#verdict.tabIndex = this.#remarks.tabIndex = 0;
      this.element.append(this.#output, announced, this.#outdated);
      this.begin(null);
    }

    begin(code) {
      Object.assign(this, { code, output: "", verdicts: [] });
    }

    /** Draw for an editor that holds `code`, and return the kind of verdict shown, if any. */
    draw(code) {
      const join = (parts) => parts.filter(Boolean).join("\n\n");
      const texts = (verdicts) => verdicts.map(({ text }) => text);
      const current = code === this.code;
      const faults = this.verdicts.filter(({ kind }) => kind !== "correct");
      setText(this.#output, current ? this.output : "");
      setText(this.#verdict, current ? join(texts(this.verdicts)) : "");
      // A reader who is mending a fault still wants to look up what it was.
      setText(this.#remarks, current ? "" : join([this.output.trimEnd(), ...texts(faults)]));
      this.#outdated.hidden = !this.#remarks.textContent;
      return current ? (faults.at(-1) ?? this.verdicts[0])?.kind : undefined;
    }
  }

  /** The kept answers, each with buttons that call `restore` and `discard` with it. */
  class KeptList {
    #list = make("ol", "");
    element = fold("runner-kept", "", this.#list);
    #actions;
    #drawn;

    constructor(restore, discard) {
      this.#actions = { Restore: restore, Delete: discard };
    }

    draw(kept) {
      const keys = JSON.stringify(kept);
      if (keys === this.#drawn) return;
      this.#drawn = keys;
      this.element.hidden = !kept.length;
      this.element.firstChild.textContent = `Earlier answers (${kept.length})`;
      this.#list.replaceChildren(...kept.map((answer) => this.#item(answer)));
    }

    #item(answer) {
      const [item, bar] = [make("li", ""), make("div", "runner-bar")];
      const code = Object.assign(make("pre", "", answer.code), { tabIndex: 0 });
      bar.append(make("span", "", answer.time ? `Kept ${WHEN.format(answer.time)}` : "Kept"));
      for (const [name, action] of Object.entries(this.#actions)) {
        const button = bar.appendChild(make("button", "exercise-button", name));
        // The list is redrawn at the first click, so a second would land on another answer.
        button.addEventListener("click", ({ detail }) => detail < 2 && action(answer));
      }
      item.append(bar, code);
      return item;
    }
  }

  Object.assign(window.linregPractice, { setText, Result, KeptList });
})();
