/** Like localStorage. `room` is how many more writes succeed. */
class Storage {
  room = Infinity;

  constructor(items = {}) {
    this.items = new Map(Object.entries(items));
  }

  get length() {
    return this.items.size;
  }

  key = (index) => [...this.items.keys()][index] ?? null;
  getItem = (key) => this.items.get(key) ?? null;
  removeItem = (key) => this.items.delete(key);

  setItem(key, value) {
    if (this.room-- <= 0) throw new Error("full");
    this.items.set(key, value);
  }
}

module.exports = { Storage };
