// The stored answers, under Node: `node --test tests/booktools/runner/answers.test.js`.
const assert = require("node:assert/strict");
const { test } = require("node:test");

const { Storage } = require("../storage.js");
require("../../../booktools/runner/static/runner-answers.js");

const KEY = "linreg:/course/chapters/:ex-line";
const STARTER = "def line():\n    raise NotImplementedError";

const open = (storage, key = KEY) => new linregPractice.Answers(() => storage, key, STARTER);
const kept = (tab) => tab.kept.map(({ code }) => code);

test("a second reset does not push out the first answer", () => {
  const tab = open(new Storage());
  for (const code of ["solved", `${STARTER} `, "another try", ""]) {
    tab.edit(code);
    tab.replace(STARTER);
  }
  assert.deepEqual(kept(tab), ["another try", "solved"]);
});

test("an answer is kept once, as the newest", () => {
  const tab = open(new Storage());
  for (const code of ["a", "b", "a", STARTER]) tab.replace(code);
  assert.deepEqual(kept(tab), ["a", "b"]);
});

test("both answers that the first edition stored open, and outlive later work", () => {
  const storage = new Storage({ [KEY]: "current", [`${KEY}:replaced`]: "replaced" });
  const tab = open(storage);
  assert.deepEqual([tab.code, kept(tab)], ["current", ["replaced"]]);
  tab.replace(STARTER);
  assert.deepEqual(kept(open(storage)), ["current", "replaced"]);
});

test("exercises with similar names keep separate answers", () => {
  const storage = new Storage();
  const other = open(storage, `${KEY}-2`);
  for (const code of ["a", "b"]) other.replace(code);
  assert.deepEqual([open(storage).code, kept(open(storage))], [STARTER, []]);
});

test("with storage blocked the editor works, and only an empty one is replaced", () => {
  const tab = new linregPractice.Answers(() => assert.fail("blocked"), KEY, STARTER);
  tab.edit("work");
  assert.deepEqual([tab.replace(STARTER), tab.code, tab.saved], [false, "work", false]);
  tab.edit("");
  assert.deepEqual([tab.replace(STARTER), tab.code], [true, STARTER]);
});

test("no sequence of actions in three tabs loses what the reader has not given up", () => {
  for (let seed = 1; seed <= 1000; seed++) {
    let state = seed * 7919;
    const pick = (items) => items[(state = (state * 48271) % 2147483647) % items.length];
    const storage = new Storage(pick([{}, { [KEY]: "old", [`${KEY}:replaced`]: "older" }]));
    const tabs = [open(storage), open(storage), open(storage)];
    const owed = new Set(storage.items.values());
    const history = [`seed ${seed}`];

    // The reader gives up an answer by typing over it, deleting it, or leaving despite the warning.
    const actions = {
      type(tab, step) {
        const code = pick([`work ${step}`, `work ${step}`, "again", STARTER, `${STARTER} `, ""]);
        if (!kept(tab).includes(tab.code)) owed.delete(tab.code);
        if (/work|again/.test(code)) owed.add(code);
        tab.edit(code);
        assert.equal(tab.code, code);
        if (tab.saved) assert.equal(open(storage).code, code, history.join());
      },
      reset(tab) {
        if (tab.replace(STARTER)) assert.equal(tab.code, STARTER);
        else assert.notEqual(storage.room, Infinity);
      },
      restore(tab) {
        const answer = pick(tab.kept);
        if (answer && tab.replace(answer.code)) assert.equal(tab.code, answer.code);
      },
      discard(tab) {
        const answer = pick(tab.kept);
        if (!answer) return;
        owed.delete(answer.code);
        tab.discard(answer);
        assert.ok(!kept(tab).includes(answer.code));
      },
      reload(tab) {
        if (!tab.saved && !kept(tab).includes(tab.code)) owed.delete(tab.code);
        tabs[tabs.indexOf(tab)] = open(storage);
      },
      // A tab may hear of a change late, or never.
      follow: (tab) => tab.follow(),
      fillOrFree: () => (storage.room = pick([0, 1, Infinity, Infinity, Infinity])),
    };

    for (let step = 0; step < 40; step++) {
      const [name, index] = [pick(["type", ...Object.keys(actions)]), pick([0, 0, 1, 2])];
      history.push(`${name} ${index}`);
      actions[name](tabs[index], step);
      const fresh = open(storage);
      const warned = tabs.filter((tab) => !tab.saved).map((tab) => tab.code);
      const reachable = [fresh.code, ...kept(fresh), ...warned];
      for (const code of owed) if (!reachable.includes(code)) assert.fail(`${code}: ${history}`);
    }
  }
});
