// Draws the marks that move. matplotlib has drawn the axes and the rest; see plots/panel.py.

function element(name, attributes = {}, style = {}) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  Object.assign(node.style, style);
  return node;
}

function scale({ limits, pixels: [from, to], log }) {
  const warp = log ? Math.log : (value) => value;
  const [low, high] = limits.map(warp);
  // Browsers drop a path whose coordinates are astronomical, as a wild polynomial's can be.
  const bounded = (pixel) => Math.max(-1e5, Math.min(1e5, pixel));
  return {
    pixel: (value) => bounded(from + ((warp(value) - low) / (high - low)) * (to - from)),
    value: (pixel) => low + ((pixel - from) / (to - from)) * (high - low), // linear axes only
  };
}

// One row of pixel coordinates for each entry of the mark's arrays.
function rows(mark, values, X, Y) {
  const columns = Object.entries(mark.data).map(([key, step]) => [key, values[step]]);
  const length = rowCount(columns.map(([, column]) => column));
  const place = (key, value) =>
    key === "words" ? value : +(key[0] === "x" ? X : Y).pixel(value).toFixed(2);
  return Array.from({ length }, (_, i) =>
    Object.fromEntries(columns.map(([key, column]) => [key, place(key, entry(column, i))])),
  );
}

const path = (d) => element("path", { d });
const placed = ({ x, y, x2 = 0, y2 = 0 }) => !Number.isNaN(x + y + x2 + y2);
// As in matplotlib, a line breaks where it has no value.
const polyline = (all) =>
  all.map((row, i) => (placed(row) ? `${i && placed(all[i - 1]) ? "L" : "M"}${row.x} ${row.y}` : "")).join("");
const segment = ({ x, y, x2, y2 }) => `M${x} ${y}L${x2} ${y2}`;

function arrowhead({ x, y, x2, y2 }) {
  const angle = Math.atan2(y2 - y, x2 - x);
  const barb = (turn) => `${x2 - 8 * Math.cos(angle + turn)} ${y2 - 8 * Math.sin(angle + turn)}`;
  return `M${barb(0.45)}L${x2} ${y2}L${barb(-0.45)}`;
}

function outline({ x, y }, { marker: corners, size }) {
  if (corners.length) return polyline(corners.map(([a, b]) => ({ x: x + size * a, y: y + size * b }))) + "Z";
  const half = (way) => `a${size / 2} ${size / 2} 0 0 0 ${way * size} 0`;
  return `M${x - size / 2} ${y}${half(1)}${half(-1)}`;
}

// An element for each of 300 shapes costs a frame. They are dealt into a few paths, not into one,
// so that overlaps still darken.
function dealt(shapes) {
  const hands = [];
  shapes.forEach((shape, i) => (hands[i % 12] ??= []).push(shape));
  return hands.map((hand) => path(hand.join("")));
}

const brush = ({ colour, opacity }) => ({ fill: colour, fillOpacity: opacity });
const pen = ({ colour, size, opacity, dashes }) =>
  ({ fill: "none", stroke: colour, strokeWidth: size, strokeDasharray: dashes, strokeOpacity: opacity });

// Each kind of mark gives a style and the shapes to draw in it.
const MARKS = {
  points: (all, mark) => [brush(mark), dealt(all.map((row) => outline(row, mark)))],
  handle: (all, mark) => MARKS.points(all, mark),
  curve: (all, mark) => [pen(mark), [path(polyline(all))]],
  segments: (all, mark) => [pen(mark), dealt(all.map(segment))],
  arrow: (all, mark) => [pen({ ...mark, dashes: "none" }), all.map((row) => path(segment(row) + arrowhead(row)))],
  area: (all, mark) => [brush(mark), [path(polyline(all))]],
  squares: (all, mark) => [
    { ...brush(mark), stroke: mark.colour, strokeWidth: mark.size },
    dealt(all.map(({ x, y, y2 }) => `M${x} ${y}h${y - y2}V${y2}H${x}Z`)),
  ],
  text: (all, mark) => [
    { ...brush(mark), fontSize: `${mark.size}px`, textAnchor: "middle" },
    all.map(({ x, y, words }) => Object.assign(element("text", { x, y, dy: "0.3em" }), { textContent: words })),
  ],
};

function drawMark(mark, values, X, Y) {
  const all = rows(mark, values, X, Y);
  const [style, shapes] = MARKS[mark.kind](mark.kind === "curve" ? all : all.filter(placed), mark);
  const group = element("g", {}, style);
  group.append(...shapes);
  return group;
}
