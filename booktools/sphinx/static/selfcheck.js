// Makes self-checks and by-hand exercises answerable. Their answers are already in the page.
(() => {
  "use strict";

  const { judge, make, read, solved } = window.linregPractice;

  const ROUGH = "Close, but rounded too far. Give more digits.";
  const WORDS = { right: "Right.", wrong: "Not yet.", rough: ROUGH };

  const contents = (item) => [...(item.querySelector("p") ?? item).childNodes];
  const copy = (item) => contents(item).map((node) => node.cloneNode(true));
  const verdictOf = (item) => (item.classList.contains("selfcheck-right") ? "right" : "wrong");

  /** Return a function that shows a verdict, and the words that go with it, in `element`. */
  function speaker(element) {
    return (verdict, ...nodes) => {
      element.dataset.verdict = verdict;
      element.replaceChildren(...nodes);
    };
  }

  function status(className) {
    const element = make("div", className);
    element.setAttribute("role", "status");
    return element;
  }

  function numberField(id) {
    // A phone's numeric keyboard would have no minus and no slash.
    const input = Object.assign(make("input", "exercise-number"), { type: "text" });
    Object.assign(input, { autocomplete: "off", autocapitalize: "off", spellcheck: false });
    input.value = solved.get(id) ?? "";
    return input;
  }

  /** Return the number in a field. If there is none, say why. */
  function readField(input, say) {
    try {
      return read(input.value);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      say("", error.message);
    }
  }

  function checkForm(className, fields, check) {
    const form = make("form", className);
    form.append(...fields, make("button", "exercise-button", "Check"));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      check();
    });
    return form;
  }

  function offerOptions(id, options, explanations, say) {
    const buttons = [...options.children].map((item, index) => {
      const button = Object.assign(make("button", "selfcheck-option"), { type: "button" });
      const text = make("span", "");
      text.append(...contents(item));
      button.append(make("span", "", `${index + 1}.`), text);
      button.setAttribute("aria-pressed", "false");
      button.addEventListener("click", () => {
        for (const other of buttons) other.setAttribute("aria-pressed", other === button);
        button.dataset.verdict = verdictOf(explanations[index]);
        say(button.dataset.verdict, ...copy(explanations[index]));
        if (button.dataset.verdict === "right") solved.set(id);
      });
      item.replaceChildren(button);
      return button;
    });
  }

  function askForNumber(id, explanations, say) {
    const [label, input] = [make("label", "", "Your answer"), numberField(id)];
    const listed = explanations.map((item) => item.querySelector("strong").textContent);
    label.append(input);
    input.addEventListener("input", () => say(""));
    return checkForm("selfcheck-form", [label], () => {
      const typed = readField(input, say);
      if (!typed) return;
      const verdicts = listed.map((number) => judge(typed, number));
      const match = explanations[verdicts.indexOf("right")];
      const value = Number(typed.value.toPrecision(10));
      if (match) say(verdictOf(match), ...copy(match));
      else if (verdicts[0] === "rough") say("rough", ROUGH);
      else say("wrong", `${value} is not it. Try again, or open the answer below.`);
      if (verdicts[0] === "right") solved.set(id, input.value);
    });
  }

  /** Turn one of an exercise's numbers into a field, and return the function that checks it. */
  function numberRow(item, id, onEdit) {
    const [label, name, input] = [make("label", ""), make("span", ""), numberField(id)];
    const remark = Object.assign(make("span", "numbers-remark"), { id: `${id}/remark` });
    const say = speaker(remark);
    name.append(...contents(item));
    label.append(name, input);
    item.replaceChildren(label, remark);
    input.setAttribute("aria-describedby", remark.id);
    input.addEventListener("input", () => (say(""), onEdit()));
    const check = () => {
      const typed = input.value.trim() && readField(input, say);
      if (!typed) return false;
      const verdict = judge(typed, item.dataset.answer, "rounded" in item.dataset);
      say(verdict, WORDS[verdict]);
      if (verdict === "right") solved.set(id, input.value);
      return verdict === "right";
    };
    check();
    return check;
  }

  for (const box of document.querySelectorAll(".selfcheck")) {
    const explanations = [...box.querySelectorAll(".selfcheck-explanations > li")];
    const feedback = status("selfcheck-feedback");
    box.querySelector(".selfcheck-answer").before(feedback);
    const options = box.querySelector(".selfcheck-options");
    if (options) offerOptions(box.id, options, explanations, speaker(feedback));
    else feedback.before(askForNumber(box.id, explanations, speaker(feedback)));
  }

  for (const box of document.querySelectorAll(".exercise-numbers")) {
    const { exercise: id, number } = box.closest(".exercise-block").dataset;
    const [list, feedback] = [box.querySelector("ul"), status("numbers-total")];
    const say = speaker(feedback);
    const rows = [...list.children].map((li, i) => numberRow(li, `${id}/${i + 1}`, () => say("")));
    const form = checkForm("numbers-form", [list], () => {
      const right = rows.filter((check) => check()).length;
      if (right < rows.length) return say("", `${right} of ${rows.length} right.`);
      say("right", rows.length > 1 ? `All ${rows.length} are right.` : "That is right.");
      solved.set(id);
    });
    form.append(feedback);
    form.setAttribute("aria-label", `Your numbers for Exercise ${number}`);
    box.append(form);
    box.hidden = false;
  }
})();
