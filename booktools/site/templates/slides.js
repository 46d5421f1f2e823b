const inExplorer = (target) => target.closest?.(".linreg-explorer");
const explorers = [...document.querySelectorAll(".linreg-explorer")];
for (const explorer of explorers) explorer.dataset.preventSwipe = "";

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
  keyboardCondition: ({ target }) => !inExplorer(target),
  plugins: [RevealNotes],
});

// A control that was reached by Tab keeps the keys that work it. One that was clicked keeps none.
let clicked = false;
addEventListener("pointerdown", () => (clicked = true), true);
addEventListener(
  "keydown",
  (event) => {
    const { key, target } = event;
    if (key === "Tab") clicked = false;
    const spare = /^(Page.*|Escape|\S)$/.test(key) || (key === " " && !target.matches?.("button"));
    if (!inExplorer(target) || !(clicked || spare)) return;
    target.blur();
    event.stopPropagation();
    if (key === "Escape") return;
    if (!document.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
  },
  true,
);

// The speaker's window holds two more copies of the deck, in frames. They keep their explorers in
// step through the projector's window, by messages, which also pass between file:// pages.
const projector = new URLSearchParams(location.search).has("receiver") ? parent.opener : null;
let speaker = null;

function tell(message, except = null) {
  const frames = Array.from({ length: speaker?.length ?? 0 }, (_, i) => speaker[i]);
  for (const copy of projector ? [projector] : frames) {
    // As text, since reveal.js parses every message.
    if (copy !== except) copy.postMessage(JSON.stringify({ deck: location.pathname, ...message }), "*");
  }
}

addEventListener("linreg-change", ({ target, detail }) => tell({ states: { [explorers.indexOf(target)]: detail } }));
addEventListener("message", ({ source, data }) => {
  if (projector ? source !== projector : source?.top?.opener !== window) return;
  const { deck, states, joined } = JSON.parse(data);
  // After a reload, the speaker's window is first heard of by its heartbeat.
  if (!projector && (joined || speaker !== source.top)) {
    speaker = source.top;
    tell({ states: explorers.map((explorer) => explorer.getState()) });
  }
  if (!states || deck !== location.pathname) return;
  for (const [i, state] of Object.entries(states)) explorers[i].setState(state);
  if (!projector) tell({ states }, source);
});
if (projector) tell({ joined: true });
