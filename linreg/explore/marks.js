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
  const length = columns.find(([, column]) => Array.isArray(column))?.[1].length ?? 1;
  const place = (key, value) =>
    key === "words" ? value : +(key[0] === "x" ? X : Y).pixel(value).toFixed(2);
  return Array.from({ length }, (_, i) =>
    Object.fromEntries(columns.map(([key, column]) => [key, place(key, entry(column, i))])),
  );
}

const polyline = (all) => "M" + all.map(({ x, y }) => `${x} ${y}`).join("L");
const segment = ({ x, y, x2, y2 }) => `M${x} ${y}L${x2} ${y2}`;
const path = (d, style) => element("path", { d }, style);
const pen = ({ colour, size, opacity, dashes }) =>
  ({ fill: "none", stroke: colour, strokeWidth: size, strokeDasharray: dashes, opacity });

function arrowhead({ x, y, x2, y2 }) {
  const angle = Math.atan2(y2 - y, x2 - x);
  const barb = (turn) => `${x2 - 8 * Math.cos(angle + turn)} ${y2 - 8 * Math.sin(angle + turn)}`;
  return `M${barb(0.45)}L${x2} ${y2}L${barb(-0.45)}`;
}

const MARKS = {
  points: (all, { marker, size, colour, opacity }) =>
    all.map(({ x, y }) =>
      element("path", { d: marker, transform: `translate(${x} ${y})scale(${size})` }, { fill: colour, opacity }),
    ),
  handle: (all, mark) => MARKS.points(all, mark),
  curve: (all, mark) => [path(polyline(all), pen(mark))],
  segments: (all, mark) => all.map((row) => path(segment(row), pen(mark))),
  arrow: ([row], mark) => [path(segment(row) + arrowhead(row), { ...pen(mark), strokeDasharray: "none" })],
  area: (all, { colour, opacity }) => [path(polyline(all) + "Z", { fill: colour, opacity })],
  squares: (all, { colour, size, opacity }) =>
    all.map(({ x, y, y2 }) =>
      path(`M${x} ${y}h${y - y2}V${y2}H${x}Z`, { fill: colour, fillOpacity: opacity, stroke: colour, strokeWidth: size }),
    ),
  text: (all, { colour, size }) =>
    all.map(({ x, y, words }) => {
      const style = { fill: colour, fontSize: `${size}px`, textAnchor: "middle" };
      return Object.assign(element("text", { x, y, dy: "0.3em" }, style), { textContent: words });
    }),
};
