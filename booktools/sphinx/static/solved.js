// What the reader has solved, in the browser's storage. `docs/exercises.md` lists the keys.
// Only the last lines know of the page, so that the tests can run the rest under Node.
(() => {
  "use strict";

  /** Fires "change" when a mark comes or goes. */
  class Solved extends EventTarget {
    #open;
    #prefix;
    /** Marks that storage refused. They last until the page is left. */
    #unsaved = new Map();

    /** `open` returns the storage. `folder` keeps two courses on one host apart. */
    constructor(open, folder) {
      super();
      this.#open = open;
      this.#prefix = `linreg-solved:${folder}:`;
    }

    /** False if a mark would not survive a reload, because storage is blocked or full. */
    get saved() {
      return !this.#unsaved.size;
    }

    /** What the reader typed to solve `id` ("" if nothing), or null while it is unsolved. */
    get(id) {
      if (this.#unsaved.has(id)) return this.#unsaved.get(id);
      try {
        return this.#open().getItem(this.#prefix + id);
      } catch {
        return null;
      }
    }

    has(id) {
      return this.get(id) !== null;
    }

    /** Mark `id` as solved, or with null as unsolved. */
    set(id, typed = "") {
      try {
        if (typed === null) this.#open().removeItem(this.#prefix + id);
        else this.#open().setItem(this.#prefix + id, typed);
        this.#unsaved.delete(id);
      } catch {
        this.#unsaved.set(id, typed);
      }
      this.dispatchEvent(new Event("change"));
    }

    /** Every mark in storage, as [id, typed]. */
    entries() {
      const storage = this.#open();
      return Array.from({ length: storage.length }, (_, index) => storage.key(index))
        .filter((key) => key.startsWith(this.#prefix))
        .map((key) => [key.slice(this.#prefix.length), storage.getItem(key)]);
    }
  }

  const practice = Object.assign((globalThis.linregPractice ??= {}), { Solved });
  if (!globalThis.document) return;

  practice.make = (tag, className, textContent = "") =>
    Object.assign(document.createElement(tag), { className, textContent });
  practice.folder = new URL(".", location.href).pathname;
  practice.solved = new Solved(() => localStorage, practice.folder);
  // Another tab may solve something, perhaps while this page waits for Back.
  for (const event of ["storage", "pageshow"]) {
    addEventListener(event, () => practice.solved.dispatchEvent(new Event("change")));
  }
})();
