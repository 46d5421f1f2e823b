// Carries out the steps that formula.py recorded. Values are numbers, strings or arrays of them.

// As in numpy, a number or an array of one entry stands for every row.
const entry = (value, i) => (Array.isArray(value) ? value[value.length === 1 ? 0 : i] : value);
const rowCount = (values) => values.find((v) => Array.isArray(v) && v.length !== 1)?.length ?? 1;
const entrywise = (f) => (...values) => {
  if (!values.some(Array.isArray)) return +f(...values);
  const [a, b, c] = values;
  return Array.from({ length: rowCount(values) }, (_, i) =>
    values.length === 2 ? +f(entry(a, i), entry(b, i)) : +f(entry(a, i), entry(b, i), entry(c, i)),
  );
};
const ofAColumn = (f) => (values) => f([values].flat());
const each = (wrap, table) => Object.fromEntries(Object.entries(table).map(([name, f]) => [name, wrap(f)]));

const remainder = (a, b) => (a % b && a < 0 !== b < 0 ? (a % b) + b : a % b);
const sum = (values) => values.reduce((a, b) => a + b, 0);
const mean = (values) => sum(values) / values.length;
const variance = (values, centre = mean(values)) => mean(values.map((v) => (v - centre) ** 2));
const sort = (values) => Array.from(Float64Array.from(values).sort());
const dot = (a, b) => sum(a.map((v, i) => v * b[i]));

// operations.py has the same table.
const OPERATIONS = {
  ...each(entrywise, {
    add: (a, b) => a + b,
    subtract: (a, b) => a - b,
    multiply: (a, b) => a * b,
    divide: (a, b) => a / b,
    power: Math.pow,
    remainder,
    floor_divide: (a, b) => (b ? Math.round((a - remainder(a, b)) / b) : a / b),
    minimum: Math.min,
    maximum: Math.max,
    hypot: Math.hypot,
    arctan2: Math.atan2,
    negative: (a) => -a,
    absolute: Math.abs,
    square: (a) => a * a,
    rint: (a) => (Math.abs(a % 1) === 0.5 ? 2 * Math.round(a / 2) : Math.round(a)),
    arcsin: Math.asin,
    arccos: Math.acos,
    arctan: Math.atan,
    ...Object.fromEntries(
      "sign sqrt cbrt exp expm1 log log2 log10 log1p floor ceil sin cos tan sinh cosh tanh"
        .split(" ")
        .map((name) => [name, Math[name]]),
    ),
    less: (a, b) => a < b,
    less_equal: (a, b) => a <= b,
    greater: (a, b) => a > b,
    greater_equal: (a, b) => a >= b,
    equal: (a, b) => a === b,
    not_equal: (a, b) => a !== b,
    logical_and: (a, b) => a !== 0 && b !== 0,
    logical_or: (a, b) => a !== 0 || b !== 0,
    logical_not: (a) => a === 0,
    where: (test, a, b) => (test !== 0 ? a : b),
  }),
  ...each(ofAColumn, {
    sum,
    prod: (values) => values.reduce((a, b) => a * b, 1),
    mean,
    var: variance,
    std: (values) => Math.sqrt(variance(values)),
    median(values) {
      const [ordered, last] = [sort(values), values.length - 1];
      return Number.isNaN(ordered[last]) ? NaN : (ordered[last >> 1] + ordered[(last + 1) >> 1]) / 2;
    },
    min: (values) => values.reduce((a, b) => Math.min(a, b), Infinity),
    max: (values) => values.reduce((a, b) => Math.max(a, b), -Infinity),
    cumsum: (values, total = 0) => values.map((v) => (total += v)),
    sort,
  }),
  matmul: (a, b) => (Array.isArray(a[0]) ? a.map((row) => dot(row, b)) : dot(a, b)),
  if_positive: (test, then, otherwise) => (test > 0 ? then : otherwise),
  list: (...entries) => entries,
  join: (...parts) => parts.flat(),
  first: (values, count) => values.slice(0, Math.round(count)),
  pick: (table, index) => table.at(Math.round(index)),
  take: (values, places) => (Array.isArray(places) ? places.map((i) => values[i]) : values[places]),
  reverse: (values) => [...values].reverse(),
};

// JSON has no infinity or NaN, so a table that holds one spells it out.
const decode = (value) => (Array.isArray(value) ? value.map(decode) : value.number ? +value.number : value);

function run(steps, state) {
  const values = [];
  for (const [operation, ...rest] of steps) {
    if (operation === "constant") values.push(rest[0]);
    else if (operation === "decode") values.push(decode(rest[0]));
    else if (operation === "control") values.push(state[rest[0]]);
    else values.push(OPERATIONS[operation](...rest.map((i) => values[i])));
  }
  return values;
}

// The twin of `show` in controls.py. The point is moved in the text, where that is exact.
function show(value, decimals) {
  if (typeof value === "string") return value;
  if (Number.isNaN(value)) return "not a number";
  if (!Number.isFinite(value)) return value < 0 ? "−∞" : "∞";
  const [mantissa, power] = Math.abs(value).toExponential(14).split("e");
  const scientific = Math.abs(value) >= 1e12 || decimals > 8;
  const [digits, kept] = [BigInt(mantissa.replace(".", "")), scientific ? 4 : +power + decimals];
  const unit = 10n ** BigInt(Math.abs(14 - kept));
  const count = kept > 14 ? digits * unit : (digits + unit / 2n) / unit;
  const [sign, text] = [value < 0 && count ? "−" : "", String(count).padStart((scientific ? 4 : decimals) + 1, "0")];
  if (!scientific) return sign + (decimals ? `${text.slice(0, -decimals)}.${text.slice(-decimals)}` : text);
  const exponent = +power + text.length - 5;
  return `${sign}${text[0]}.${text.slice(1, 5)}e${exponent < 0 ? "−" : "+"}${Math.abs(exponent)}`;
}
