// The keys that make a <textarea> fit for Python.
(() => {
  "use strict";

  const INDENT = "    ";

  /** Type `text` over the selection. execCommand is the only way that keeps the undo history. */
  function type(area, text) {
    if (document.execCommand(text ? "insertText" : "delete", false, text)) return;
    area.setRangeText(text, area.selectionStart, area.selectionEnd, "end");
    area.dispatchEvent(new Event("input"));
  }

  const lineStart = (area) => area.value.slice(0, area.selectionStart).lastIndexOf("\n") + 1;

  function newLine(area) {
    const line = area.value.slice(lineStart(area), area.selectionStart);
    type(area, `\n${line.match(/^ */)[0]}${line.trimEnd().endsWith(":") ? INDENT : ""}`);
  }

  function shiftLines(area, outwards) {
    const [start, end] = [lineStart(area), area.selectionEnd];
    const selected = area.selectionStart !== end;
    if (!selected && !outwards) return type(area, INDENT);
    const lines = area.value.slice(start, end);
    const shifted = outwards ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
    if (shifted === lines) return;
    area.setSelectionRange(start, end);
    type(area, shifted);
    if (selected) area.setSelectionRange(start, start + shifted.length);
  }

  /** Tab indents only after a click or an edit, so that tabbing through the page never sticks. */
  function addKeys(area, run) {
    let editing = false;
    area.addEventListener("click", () => (editing = true));
    area.addEventListener("input", () => (editing = document.activeElement === area));
    area.addEventListener("blur", () => (editing = false));
    area.addEventListener("keydown", (event) => {
      if (event.isComposing) return;
      if (event.key === "Escape") editing = false;
      if (event.key === "Enter") {
        event.preventDefault();
        if (event.ctrlKey || event.metaKey || event.shiftKey) run();
        else newLine(area);
      } else if (event.key === "Tab" && editing) {
        event.preventDefault();
        shiftLines(area, event.shiftKey);
      }
    });
  }

  (window.linregRunner ??= {}).addKeys = addKeys;
})();
