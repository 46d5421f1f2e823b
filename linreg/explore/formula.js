// Carries out the steps that formula.py recorded. Values are numbers, strings or arrays of them.

const elementwise = (f) => (a, b) => {
  const array = [a, b].find(Array.isArray);
  return array ? array.map((_, i) => f(entry(a, i), entry(b, i))) : f(a, b);
};
const entry = (value, i) => (Array.isArray(value) ? value[i] : value);

const OPERATIONS = {
  add: elementwise((a, b) => a + b),
  subtract: elementwise((a, b) => a - b),
  multiply: elementwise((a, b) => a * b),
  divide: elementwise((a, b) => a / b),
  power: elementwise(Math.pow),
  minimum: elementwise(Math.min),
  hypot: elementwise(Math.hypot),
  sqrt: elementwise(Math.sqrt),
  exp: elementwise(Math.exp),
  log: elementwise(Math.log),
  sin: elementwise(Math.sin),
  cos: elementwise(Math.cos),
  mean: (values) => values.reduce((a, b) => a + b) / values.length,
  if_positive: (test, then, otherwise) => (test > 0 ? then : otherwise),
  join: (...parts) => parts.flat(),
  first: (values, count) => values.slice(0, Math.round(count)),
  pick: (table, index) => table[Math.round(index)],
};

function run(steps, state) {
  const values = [];
  for (const [operation, ...rest] of steps) {
    if (operation === "constant") values.push(rest[0]);
    else if (operation === "control") values.push(state[rest[0]]);
    else values.push(OPERATIONS[operation](...rest.map((i) => values[i])));
  }
  return values;
}

// The twin of `show` in controls.py.
function show(value, decimals) {
  if (typeof value === "string") return value;
  if (Math.abs(value) >= 1e12 || decimals > 8) return value.toExponential(4).replaceAll("-", "−");
  return value.toFixed(decimals).replace(/^-(?=[0.]*$)/, "").replace("-", "−");
}
