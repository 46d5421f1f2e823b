// Makes each self-check answerable. The questions and explanations are already in the page.
(() => {
  "use strict";

  const TOLERANCE = 0.005;
  const NUMBER = /^([+-]?) ?(\d[\d.,' ]*?|[.,]\d+)(e[+-]?\d+)?$/i;
  const PLAIN = /^(\d+\.?|\d*[.,]\d+)$/;
  const GROUPED = /^([1-9]\d{0,2}([.,' ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;
  const AMBIGUOUS = /^[1-9]\d{0,2},\d{3}$/;
  const NOT_A_NUMBER = "Type a number, such as 12, -0.5 or 3/4.";

  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const contents = (item) => [...(item.querySelector("p") ?? item).childNodes];
  const copy = (item) => contents(item).map((node) => node.cloneNode(true));
  const verdictOf = (item) => (item.classList.contains("selfcheck-right") ? "right" : "wrong");

  /** Read 0.25, 0,25, 1 000 or 1,000.5. A lone point is a decimal point, as in the book. */
  function parseDecimal(text) {
    const [, sign, digits, exponent = ""] = NUMBER.exec(text.trim()) ?? [];
    if (!digits) throw new RangeError(NOT_A_NUMBER);
    if (AMBIGUOUS.test(digits)) {
      const [whole, decimal] = ["", "."].map((mark) => sign + digits.replace(",", mark) + exponent);
      throw new RangeError(
        `That comma could mark thousands or decimals. Type ${whole} or ${Number(decimal)}.`,
      );
    }
    if (PLAIN.test(digits)) return Number(sign + digits.replace(",", ".") + exponent);
    const [, groups, , decimals = ""] = GROUPED.exec(digits) ?? [];
    if (groups) return Number(`${sign}${groups.replace(/\D/g, "")}.${decimals}${exponent}`);
    throw new RangeError(`Those digits are not grouped in thousands. ${NOT_A_NUMBER}`);
  }

  /** Read a decimal or a fraction. Anything else throws a RangeError that says what to do. */
  function parseNumber(text) {
    const plain = text.replace(/[−–]/g, "-").replace(/’/g, "'").replace(/\s+/g, " ");
    const [top, bottom = 1, extra] = plain.split("/").map(parseDecimal);
    if (extra !== undefined || !Number.isFinite(top / bottom)) throw new RangeError(NOT_A_NUMBER);
    return top / bottom;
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
    // In the book's own numbers a comma marks thousands.
    const listed = (item) => parseNumber(item.querySelector("strong").textContent.replace(/,/g, ""));
    const judge = (value) => {
      const match = explanations.find((item) => Math.abs(listed(item) - value) <= TOLERANCE);
      const read = Number(value.toPrecision(10));
      if (match) say(verdictOf(match), ...copy(match));
      else say("wrong", `${read} is not it. Try again, or open the answer below.`);
    };
    input.addEventListener("input", () => say(""));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      try {
        judge(parseNumber(input.value));
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        say("", error.message);
      }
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
