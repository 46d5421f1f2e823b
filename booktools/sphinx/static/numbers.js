// Reads a number as people type it, and compares it with one of the book's.
// This knows nothing of the page, so that the tests can run it under Node.
(() => {
  "use strict";

  const NUMBER = /^([+-]?) ?(\d[\d.,' ]*?|[.,]\d+)(e[+-]?\d+)?$/i;
  const PLAIN = /^(\d+\.?|\d*[.,]\d+)$/;
  const GROUPED = /^([1-9]\d{0,2}([.,' ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;
  const AMBIGUOUS = /^[1-9]\d{0,2},\d{3}$/;
  const ROOT = /^([+-]?)(.*?) ?[*·×]? ?(?:√|sqrt) ?(?:\((.+)\)|([^()]+))$/i;
  // The slash that divides the whole, and so not one in brackets.
  const SLASH = /\/(?![^(]*\))/;
  const NOT_A_NUMBER = "Type a number, such as 12, -0.5, 3/4 or sqrt(2).";

  /** Rewrite 0,25, 1 000 or 1,000.5 for JavaScript. A lone point is a decimal point. */
  function plainDecimal(text) {
    const [, sign, digits, exponent = ""] = NUMBER.exec(text) ?? [];
    if (!digits) throw new RangeError(NOT_A_NUMBER);
    if (AMBIGUOUS.test(digits)) {
      const [whole, decimal] = ["", "."].map((mark) => sign + digits.replace(",", mark) + exponent);
      throw new RangeError(
        `That comma could mark thousands or decimals. Type ${whole} or ${Number(decimal)}.`,
      );
    }
    if (PLAIN.test(digits)) return sign + digits.replace(",", ".") + exponent;
    const [, groups, , decimals = ""] = GROUPED.exec(digits) ?? [];
    if (groups) return `${sign}${groups.replace(/\D/g, "")}.${decimals}${exponent}`;
    throw new RangeError(`Those digits are not grouped in thousands. ${NOT_A_NUMBER}`);
  }

  function readFactor(text) {
    const [, sign, times, bracketed, bare] = ROOT.exec(text) ?? [];
    if (sign !== undefined) {
      return { value: read(sign + (times || 1)).value * Math.sqrt(read(bracketed ?? bare).value) };
    }
    const plain = plainDecimal(text);
    const [, whole, decimals, exponent = 0] = /(\d*)\.?(\d*)(?:e(.+))?$/i.exec(plain);
    const figures = (whole + decimals).replace(/^0+/, "").length;
    return { value: Number(plain), places: decimals.length - exponent, figures };
  }

  /**
   * Read a decimal, a square root or a fraction of these, as {value}. A decimal also has its
   * `places` and significant `figures`. Anything else throws a RangeError that says what to do.
   */
  function read(text) {
    const plain = text.replace(/[−–]/g, "-").replace(/’/g, "'");
    const parts = plain.replace(/\s+/g, " ").split(SLASH);
    const [top, bottom, extra] = parts.map((part) => readFactor(part.trim()));
    const number = bottom ? { value: top.value / bottom.value } : top;
    if (extra || !Number.isFinite(number.value)) throw new RangeError(NOT_A_NUMBER);
    return number;
  }

  /** How far a decimal may lie from what it was rounded from. */
  const rounding = ({ places }) => (places >= 0 ? 0.5 * 10 ** -places : 0);

  /** The same, but 0.67 and 12.3 may stand for longer numbers, while 0.7 and 123 are exact. */
  const allowance = ({ places, figures }) =>
    places > 0 && figures >= (places > 1 ? 2 : 3) ? rounding({ places }) : 0;

  /**
   * Say "right", "wrong", or "rough" for the right number rounded too far.
   * `rounded` is true if the question asks for the listed number's precision.
   */
  function judge(typed, listed, rounded = false) {
    // In the book's own numbers a comma marks thousands.
    const key = read(listed.replace(/,/g, ""));
    const gap = Math.abs(typed.value - key.value) - 1e-9 * (Math.abs(key.value) || 1);
    if (gap <= Math.max((rounded ? rounding : allowance)(key), allowance(typed))) return "right";
    return typed.places > 0 && gap <= rounding(typed) ? "rough" : "wrong";
  }

  Object.assign((globalThis.linregPractice ??= {}), { read, judge });
})();
