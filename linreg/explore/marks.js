// Draws the marks that move. Python has drawn the axes and the rest; see plots/shapes.py.

function element(name, attributes = {}, style = {}) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  Object.assign(node.style, style);
  return node;
}

function scale({ limits, log }, from, to) {
  const warp = log ? Math.log : (value) => value;
  const [low, high] = limits.map(warp);
  // Browsers drop a path whose coordinates are astronomical, as a wild polynomial's can be.
  const bounded = (pixel) => Math.max(-1e5, Math.min(1e5, pixel));
  return {
    pixel: (value) => bounded(from + ((warp(value) - low) / (high - low)) * (to - from)),
    value: (pixel) => (log ? Math.exp : Number)(low + ((pixel - from) / (to - from)) * (high - low)),
  };
}

// One row of pixel coordinates for each entry of the mark's arrays.
function rows(mark, values, { X, Y }) {
  const columns = Object.entries(mark.data).map(([key, step]) => [key, values[step]]);
  const length = rowCount(columns.map(([, column]) => column));
  const all = Array.from({ length }, () => ({}));
  for (const [key, column] of columns) {
    const axis = key[0] === "x" ? X : Y;
    const place = key === "words" ? String : (value) => Math.round(10 * axis.pixel(value)) / 10;
    all.forEach((row, i) => (row[key] = place(entry(column, i))));
  }
  return all;
}

const placed = ({ x, y, x2 = 0, y2 = 0 }) => !Number.isNaN(x + y + x2 + y2);
const within = ({ width, height }) => ({ x, y }) => x > -1 && x < width + 1 && y > -1 && y < height + 1;
// As in matplotlib, a line breaks where it has no value.
const polyline = (all) =>
  all.map((row, i) => (placed(row) ? `${i && placed(all[i - 1]) ? "L" : "M"}${row.x} ${row.y}` : "")).join("");
const segment = ({ x, y, x2, y2 }) => `M${x} ${y}L${x2} ${y2}`;

function arrowhead({ x, y, x2, y2 }, zoom) {
  if (Math.hypot(x2 - x, y2 - y) < 1) return "";
  const angle = Math.atan2(y2 - y, x2 - x);
  const barb = (turn) => `${x2 - 7 * zoom * Math.cos(angle + turn)} ${y2 - 7 * zoom * Math.sin(angle + turn)}`;
  return `M${barb(0.36)}L${x2} ${y2}L${barb(-0.36)}Z`;
}

// Returns the function that outlines a marker at a place.
function marker({ marker: corners, size }, zoom) {
  const width = +(size * zoom).toFixed(1);
  const half = (way) => `a${width / 2} ${width / 2} 0 0 0 ${way * width} 0`;
  const side = ([a, b], i) => {
    const [c, d] = corners[i - 1] ?? [0, 0];
    return `${i ? "l" : "m"}${(width * (a - c)).toFixed(2)} ${(width * (b - d)).toFixed(2)}`;
  };
  const shape = corners.length ? `${corners.map(side).join("")}z` : `m${-width / 2} 0${half(1)}${half(-1)}`;
  return ({ x, y }) => `M${x} ${y}${shape}`;
}

// An element for each of 300 shapes costs a frame. They are dealt into a few paths, not into one,
// so that overlaps still darken.
function dealt(shapes) {
  const hands = [];
  shapes.forEach((shape, i) => (hands[i % 12] ??= []).push(shape));
  return hands.map((hand) => hand.join(""));
}

// A mark's sizes are in pixels beside text of this size, and grow with the text.
const TEXT = 13;
const ems = (pixels) => `${pixels / TEXT}em`;
const brush = ({ colour, opacity }) => ({ fill: colour, fillOpacity: opacity });
const edge = ({ colour, size }) => ({ stroke: colour, strokeWidth: ems(size) });
const pen = (mark) =>
  ({ ...edge(mark), fill: "none", strokeDasharray: mark.dashes.map(ems).join(" "), strokeOpacity: mark.opacity });
const dots = (all, mark, frame) => dealt(all.filter(within(frame)).map(marker(mark, frame.zoom)));

// Each kind of mark has a style, and turns its rows into paths.
const MARKS = {
  points: [brush, dots],
  handle: [brush, dots],
  curve: [pen, (all) => [polyline(all)]],
  segments: [pen, (all) => dealt(all.map(segment))],
  arrow: [
    (mark) => ({ ...brush(mark), ...edge(mark) }),
    (all, _, { zoom }) => all.map((row) => segment(row) + arrowhead(row, zoom)),
  ],
  area: [brush, (all) => [polyline(all)]],
  squares: [
    (mark) => ({ ...brush(mark), ...edge(mark) }),
    (all) => dealt(all.map(({ x, y, y2 }) => `M${x} ${y}h${y - y2}V${y2}H${x}Z`)),
  ],
};

// Gives a group one child for each item, keeping those that it has.
function fill(group, name, items, update) {
  while (group.children.length > items.length) group.lastChild.remove();
  items.forEach((item, i) => update(group.children[i] ?? group.appendChild(element(name)), item));
}

// Adds a mark to a layer, and returns the function that redraws it.
function addMark(layer, mark) {
  if (mark.kind === "text") return addLabels(layer, mark);
  const [style, paths] = MARKS[mark.kind];
  // An <svg> clips to the axes. A marker on their edge is drawn whole.
  const group = layer.appendChild(element(paths === dots ? "g" : "svg", {}, { ...style(mark), overflow: "hidden" }));
  return (values, frame) => {
    const all = rows(mark, values, frame);
    fill(group, "path", paths(mark.kind === "curve" ? all : all.filter(placed), mark, frame), (path, d) => {
      if (path.getAttribute("d") !== d) path.setAttribute("d", d);
    });
  };
}
