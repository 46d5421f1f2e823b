// Makes each self-check answerable. The questions and explanations are already in the page.
(() => {
  "use strict";

  const TOLERANCE = 0.005;
  const DECIMAL = String.raw`[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?`;
  const NUMBER = new RegExp(`^(${DECIMAL})(?: ?/ ?(${DECIMAL}))?$`, "i");

  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const contents = (item) => [...(item.querySelector("p") ?? item).childNodes];
  const copy = (item) => contents(item).map((node) => node.cloneNode(true));
  const verdictOf = (item) => (item.classList.contains("selfcheck-right") ? "right" : "wrong");

  /** Read 0.25, 0,25 or 1/4. Anything else gives NaN. */
  function parseNumber(text) {
    const match = NUMBER.exec(text.trim().replace("−", "-").replace(",", "."));
    return match ? Number(match[1]) / Number(match[2] ?? 1) : NaN;
  }

  function offerOptions(options, explanations, say) {
    const buttons = [...options.children].map((item, index) => {
      const button = make("button", { type: "button", className: "selfcheck-option" });
      const text = make("span");
      text.append(...contents(item));
      button.append(make("span", { textContent: `${index + 1}.` }), text);
      button.setAttribute("aria-pressed", "false");
      button.addEventListener("click", () => {
        for (const other of buttons) other.setAttribute("aria-pressed", other === button);
        button.dataset.verdict = verdictOf(explanations[index]);
        say(button.dataset.verdict, ...copy(explanations[index]));
      });
      item.replaceChildren(button);
      return button;
    });
  }

  function numberForm(explanations, say) {
    const form = make("form", { className: "selfcheck-form" });
    const label = make("label", { textContent: "Your answer" });
    const input = make("input", { type: "text", autocomplete: "off" });
    label.append(input);
    form.append(label, make("button", { className: "exercise-button", textContent: "Check" }));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const value = parseNumber(input.value);
      const match = explanations.find(
        (item) =>
          Math.abs(parseNumber(item.querySelector("strong").textContent) - value) <= TOLERANCE,
      );
      if (!Number.isFinite(value)) say("", "Type a number, such as 12, -0.5 or 3/4.");
      else if (match) say(verdictOf(match), ...copy(match));
      else say("wrong", `${input.value.trim()} is not it. Try again, or open the answer below.`);
    });
    return form;
  }

  for (const box of document.querySelectorAll(".selfcheck")) {
    const explanations = [...box.querySelectorAll(".selfcheck-explanations > li")];
    const feedback = make("div", { className: "selfcheck-feedback" });
    feedback.setAttribute("role", "status");
    box.querySelector(".selfcheck-answer").before(feedback);
    const say = (verdict, ...nodes) => {
      feedback.dataset.verdict = verdict;
      feedback.replaceChildren(...nodes);
    };
    const options = box.querySelector(".selfcheck-options");
    if (options) offerOptions(options, explanations, say);
    else feedback.before(numberForm(explanations, say));
  }
})();
