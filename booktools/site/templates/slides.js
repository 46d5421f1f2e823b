Reveal.initialize({
  width: 1280,
  height: 720,
  margin: 0,
  center: false,
  display: "flex",
  hash: true,
  slideNumber: "c/t",
  transition: "none",
  scrollActivationWidth: null,
  // The arrow keys belong to a focused control. Page Up and Page Down, which a presenter's remote
  // sends, always belong to the deck.
  keyboardCondition: ({ target }) => !target.matches?.("input, .linreg-grip"),
  plugins: [RevealNotes],
});

for (const explorer of document.querySelectorAll(".linreg-explorer")) {
  explorer.dataset.preventSwipe = "";
  explorer.addEventListener("keydown", (event) => {
    const turn = { PageDown: Reveal.next, PageUp: Reveal.prev, Escape: () => {} }[event.key];
    if (!turn) return;
    event.preventDefault();
    event.stopPropagation();
    event.target.blur();
    turn();
  });
}
