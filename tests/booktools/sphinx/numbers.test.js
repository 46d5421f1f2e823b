// Reading and judging typed numbers: `node --test tests/booktools/sphinx/numbers.test.js`.
const assert = require("node:assert/strict");
const { test } = require("node:test");

require("../../../booktools/sphinx/static/numbers.js");

const { read, judge } = linregPractice;

test("a number can be typed in several ways", () => {
  for (const [value, ...spellings] of [
    [3, " 6/2 ", "3.000", "3,0000", "3 000 / 1’000", ".3E+1", "+3", "3.", "√9", "sqrt (9)"],
    [-3, "−3", "- 3", "6/-2", "-√9", "-6/√4", "-1.5*sqrt(4)", "-1,5√4", "-SQRT(18/2)"],
    [0.25, "0,250", ",25", "25e-2"],
    [1000.5, "1\u202f000,5", "1,000.5", "1.000,5"],
    [1e6, "1,000,000", "1 000 000"],
  ]) {
    for (const text of spellings) assert.equal(read(text).value, value, text);
  }
});

test("anything else gets a message that says what to do", () => {
  for (const [message, ...spellings] of [
    [/thousands or decimals. Type 3000 or 3\./, "3,000"],
    [/Type 2500 or 2\.5\./, "1/2,500"],
    [/not grouped in thousands/, "1,00,0", "1,000,5", "2 1/2"],
    [/Type a number/, "6/2/1", "", "1/0", "3 or 4", "√-1", "√", "1+√2", "1e999", "50%", "<b>"],
  ]) {
    for (const text of spellings) assert.throws(() => read(text), { name: "RangeError", message }, text);
  }
});

test("exact and rounded numbers stand for each other, within reason", () => {
  for (const [listed, verdicts, rounded] of [
    ["1.4", { right: ["1.4", "7/5", "1,40"], wrong: ["1.44", "1.39", "1", "-1.4", "1.5"] }],
    ["-1/6", { right: ["-2/12", "-0.17", "-.1667"], rough: ["-0.2"], wrong: ["1/6", "-0.16", "0"] }],
    ["4.67", { right: ["14/3", "4.666", "4.67"], rough: ["4.7"], wrong: ["4.68", "4.66", "5"] }],
    ["0.082", { right: ["1/√150", "0.0816"], rough: ["0.08"], wrong: ["0.083", "0.085"] }],
    ["1/180", { right: ["0.0056", "5.6e-3"], rough: ["0.006"], wrong: ["0", "0.005", "1/181"] }],
    ["0.375", { right: ["3/8", "0.38"], rough: ["0.4"], wrong: ["0.36", "1/3"] }],
    ["0", { right: ["0", "-0.00", "0/5"], wrong: ["0.001", "0.04"] }],
    ["310", { right: ["310.0"], wrong: ["310.4", "3e2", "300"] }],
    ["1,000", { right: ["1000"], wrong: ["1"] }],
    ["138", { right: ["138", "137.6", "138.4"], wrong: ["137", "138.6", "140"] }, true],
    ["1.5", { right: ["1.479", "1.5"], wrong: ["1.4", "1.56"] }, true],
  ]) {
    for (const [verdict, spellings] of Object.entries(verdicts)) {
      for (const text of spellings) {
        assert.equal(judge(read(text), listed, rounded), verdict, `${text} for ${listed}`);
      }
    }
  }
});
