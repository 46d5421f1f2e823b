// Shows what the reader has solved: on each question and exercise, and in a chapter's tally.
(() => {
  "use strict";

  const { make, solved } = window.linregPractice;
  const UNSAVED = "This browser is not saving your progress.";

  const titleOf = (box) => box.querySelector(".admonition-title");

  /** Call `draw` now, and whenever a mark comes or goes. */
  function watch(draw) {
    solved.addEventListener("change", draw);
    draw();
  }

  /** A link to a question or an exercise that shows whether it is solved. */
  function chip(kind, url, { id, number }) {
    const link = Object.assign(make("a", "progress-chip", number), { href: `${url}#${id}` });
    watch(() => {
      link.toggleAttribute("data-solved", solved.has(id));
      link.setAttribute("aria-label", `${kind} ${number}, ${solved.has(id) ? "" : "not "}solved`);
    });
    return link;
  }

  function count(items) {
    const element = make("span", "progress-count");
    watch(() => {
      const done = items.filter(({ id }) => solved.has(id)).length;
      element.textContent = `${done} of ${items.length} solved${solved.saved ? "" : `. ${UNSAVED}`}`;
    });
    return element;
  }

  /** A chapter's count, beside `heading`, over a link to each of its questions and exercises. */
  function tally(heading, { url = "", questions, exercises }) {
    const [element, top] = [make("div", "progress-tally"), make("div", "progress-top")];
    top.append(heading, count([...questions, ...exercises]));
    element.append(top);
    for (const [kind, items] of Object.entries({ Question: questions, Exercise: exercises })) {
      if (!items.length) continue;
      const [row, chips] = [make("div", "progress-row"), make("div", "progress-chips")];
      chips.append(...items.map((item) => chip(kind, url, item)));
      row.append(make("span", "", `${kind}s`), chips);
      element.append(row);
    }
    return element;
  }

  function badge(box, id) {
    const mark = titleOf(box).appendChild(make("span", "progress-badge"));
    watch(() => {
      box.toggleAttribute("data-solved", solved.has(id));
      mark.textContent = solved.has(id) ? "Solved" : "";
    });
  }

  /** Where the page cannot check an answer, the reader is the judge. */
  function tickBox(block, id) {
    const [label, input] = [make("label", "progress-tick"), make("input", "")];
    input.type = "checkbox";
    input.addEventListener("change", () => solved.set(id, input.checked ? "" : null));
    watch(() => (input.checked = solved.has(id)));
    label.append(input, `I have solved Exercise ${block.dataset.number}`);
    block.append(label);
  }

  function markChapter(blocks, boxes) {
    const item = (box, id) => ({ id, number: titleOf(box).textContent.match(/[\d.]+/)[0] });
    const exercises = blocks.map((block) => item(block, block.dataset.exercise));
    const questions = boxes.map((box) => item(box, box.id));
    boxes.forEach((box) => badge(box, box.id));
    for (const block of blocks) {
      badge(block, block.dataset.exercise);
      const checked = block.querySelector(".exercise-numbers, .runner-run");
      if (!checked) tickBox(block, block.dataset.exercise);
    }
    const panel = make("div", "progress-panel chapter-progress");
    const link = make("a", "", "See your work in the whole book, or save it to a file");
    link.href = "your-work.html";
    panel.append(tally(make("b", "", "This chapter"), { questions, exercises }), link);
    blocks[0]?.before(panel);
  }

  Object.assign(window.linregPractice, { count, tally });
  // By then the runner has said which exercises it can check.
  addEventListener("DOMContentLoaded", () => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    markChapter(all(".exercise-block"), all(".selfcheck"));
  });
})();
