// The page "Your work": every chapter's tally, and the buttons that save, load and start again.
(() => {
  "use strict";

  const { count, folder, make, solved, tally, workFile } = window.linregPractice;

  // Several times what a browser's storage holds.
  const LARGEST_FILE = 50e6;
  const BLOCKED = "This browser does not let the book use its storage.";
  const START_AGAIN =
    "Mark every question and exercise as unsolved, and forget the numbers that you typed? " +
    "Your code is kept.";

  const book = document.getElementById("book-progress");
  const chapters = JSON.parse(book.dataset.chapters);
  const items = chapters.flatMap(({ questions, exercises }) => [...questions, ...exercises]);
  const status = make("div", "work-status");

  function say(message, failed = false) {
    status.textContent = message;
    status.classList.toggle("work-failed", failed);
  }

  function explain(error) {
    if (error instanceof workFile.Refusal) return error.message;
    if (error.name === "SecurityError") return BLOCKED;
    return `The browser says: ${error.message}`;
  }

  function button(className, words, action) {
    const element = make("button", `exercise-button ${className}`, words);
    element.addEventListener("click", () => {
      try {
        action();
      } catch (error) {
        say(explain(error), true);
      }
    });
    return element;
  }

  function save() {
    const file = new Blob([workFile.save(localStorage, folder)], { type: "application/json" });
    const download = `linear-regression-work-${new Date().toISOString().slice(0, 10)}.json`;
    Object.assign(make("a", ""), { href: URL.createObjectURL(file), download }).click();
    say(`Look for ${download} among your downloads.`);
  }

  function describe({ solved: marks, opened, kept }) {
    const inBook = (ids) => items.filter(({ id }) => ids.includes(id));
    const name = (ids) => {
      const numbers = inBook(ids).map(({ number }) => number);
      const list = new Intl.ListFormat("en-GB").format(numbers);
      return list && `Exercise${numbers.length > 1 ? "s" : ""} ${list}`;
    };
    const unknown = [...marks, ...opened, ...kept].filter((id) => !inBook([id.split("/")[0]])[0]);
    const sentences = [
      inBook(marks).length && `${inBook(marks).length} more solved.`,
      name(opened) && `Your code is in the editor of ${name(opened)}.`,
      name(kept) && `There is more under “Earlier answers” in ${name(kept)}.`,
      unknown.length && "Some of it is for exercises that this edition lacks, and is only stored.",
    ];
    const nothing = !marks.length && !opened.length && !kept.length;
    return nothing ? "Everything in it was already here." : sentences.filter(Boolean).join(" ");
  }

  async function load(file) {
    try {
      const text = file.size > LARGEST_FILE ? "" : await file.text();
      say(`Loaded ${file.name}. ${describe(workFile.load(localStorage, folder, text))}`);
      solved.dispatchEvent(new Event("change"));
    } catch (error) {
      say(`${file.name} was not loaded. ${explain(error)} Nothing has changed.`, true);
    }
  }

  function startAgain() {
    if (!confirm(START_AGAIN)) return;
    for (const [id] of solved.entries()) solved.set(id, null);
    say("Nothing is marked as solved now. Your code is as it was.");
  }

  const total = make("div", "progress-top");
  total.append(make("b", "", "The whole book"), count(items));
  const link = ({ title, url }) => Object.assign(make("a", "", title), { href: url });
  book.append(total, ...chapters.map((chapter) => tally(link(chapter), chapter)));

  const chooser = Object.assign(make("input", ""), { type: "file", hidden: true });
  chooser.addEventListener("change", async () => {
    if (chooser.files.length) await load(chooser.files[0]);
    chooser.value = ""; // or choosing the same file again would do nothing
  });
  const buttons = make("div", "work-buttons");
  buttons.append(
    button("primary", "Save to a file", save),
    button("", "Load a file", () => chooser.click()),
    button("", "Clear the ticks", startAgain),
  );
  status.setAttribute("role", "status");
  document.getElementById("work-file").append(buttons, chooser, status);
})();
