// Dragging a point and turning a picture, by mouse, touch or keyboard.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

function snap(value, { low, high, step }) {
  return Math.max(low, Math.min(high, +(Math.round(value / step) * step).toPrecision(15)));
}

// Calls `begin` with the pointer's place in the SVG, and what it returns with each later place.
function follow(target, svg, begin) {
  const place = ({ clientX, clientY }) =>
    new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
  target.addEventListener("pointerdown", (down) => {
    const move = begin(place(down));
    target.setPointerCapture(down.pointerId);
    target.onpointermove = (event) => move(place(event));
    target.onlostpointercapture = () => (target.onpointermove = null);
  });
}

// Returns a ring that takes the pointer and the focus for a handle.
function grip(svg, mark, X, Y, { controls, get, set }) {
  const [x, y] = mark.controls;
  const ring = element(
    "circle",
    { r: 14, class: "linreg-grip", tabindex: 0, role: "application", "aria-roledescription": "movable point" },
    { fill: mark.colour, stroke: mark.colour },
  );
  const moveTo = (a, b) => set({ [x]: snap(a, controls[x]), [y]: snap(b, controls[y]) });
  follow(ring, svg, () => (place) => moveTo(X.value(place.x), Y.value(place.y)));
  // Browsers ignore touch-action inside an SVG, and would scroll the page.
  ring.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  ring.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    event.stopPropagation();
    const [right, up] = ARROWS[event.key].map((sign) => sign * (event.shiftKey ? 10 : 1));
    moveTo(get()[x] + right * controls[x].step, get()[y] + up * controls[y].step);
  });
  return ring;
}

function turnable(svg, [around, above], { controls, get, set }) {
  svg.classList.add("linreg-turnable");
  follow(svg, svg, (start) => {
    const before = get();
    return ({ x, y }) =>
      set({
        [around]: snap(before[around] + (x - start.x) / 2, controls[around]),
        [above]: snap(before[above] + (y - start.y) / 2, controls[above]),
      });
  });
}
