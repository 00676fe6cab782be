// Seeded damage to texts, bytes and trees of JSON or YAML.

/** @typedef {null | boolean | number | string | Tree[] | { [key: string]: Tree }} Tree */

const NAMES = ["__proto__", "constructor", "toString", "valueOf", "length", "hasOwnProperty", "then"];
const NUMBERS = ["0", "-1", "-0", "1", "2", "0.5", "1e-320", "1e308", "1e999", "4294967296", "NaN", "0x10"];
const SYMBOLS = [
  ..."\"'`\\,;:=&?#%+-*/.()[]{}<>|!$@ \t\n\r\0é\u202e\ud800",
  "${",
  "%00",
  "%E0%A4",
  "- ",
  ": ",
  "&a ",
  "*a",
];
const WORDS = ["", "<img src=x onerror=alert(1)>", "=1+1", "]]>", "null", "true", "8x5", "+275760-09-13", ...NAMES];
/** Values that no honest file has, of every type. The objects throw if they are taken for a number or a text. */
const STRANGERS =
  '[null, true, 0, -1, 1, 2, 0.5, 1e308, "", [], {}, [[]], [null], { "toString": 0, "valueOf": 0 }, [{ "toString": 0 }], { "length": 1e9 }, { "__proto__": { "polluted": 1 } }]';

export class Mutator {
  #state;

  /** @param {number} seed */
  constructor(seed) {
    this.#state = seed;
  }

  /**
   * A whole number under `limit`, by Mulberry32.
   * @param {number} limit
   */
  below(limit) {
    this.#state = (this.#state + 0x6d2b79f5) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 15), this.#state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return Math.floor((((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32) * limit);
  }

  /**
   * @template Item
   * @param {Item[]} items
   * @returns {Item}
   */
  pick(items) {
    return items[this.below(items.length)];
  }

  /** How often to repeat something: mostly a few times, and now and then enough to overflow a stack. */
  #many() {
    return this.below(30) > 0 ? 2 + this.below(4) : this.pick([300, 5000, 30_000, 200_000]);
  }

  /**
   * @param {string} text
   * @returns {string}
   */
  text(text) {
    const start = this.below(text.length + 1);
    const end = start + this.below(Math.min(12, text.length - start + 1));
    const token = this.pick(this.pick([NUMBERS, SYMBOLS, WORDS]));
    const splice = (/** @type {string} */ middle) => text.slice(0, start) + middle + text.slice(end);
    let numbers = this.below(text.match(/[\d.]+/g)?.length ?? 0);
    return this.pick([
      () => token,
      () => splice(token),
      () => splice(""),
      () => splice(token.repeat(this.#many())),
      () => splice(text.slice(start, end).repeat(this.#many())),
      () => text.slice(0, start),
      () => text.replace(/[\d.]+/g, (number) => (numbers-- === 0 ? this.pick(NUMBERS) : number)),
    ])();
  }

  /**
   * @param {Uint8Array} bytes
   * @returns {Uint8Array}
   */
  bytes(bytes) {
    const at = this.below(bytes.length);
    return this.below(6) === 0 ? bytes.slice(0, at) : bytes.with(at, this.pick([0, 1, 127, 255, this.below(256)]));
  }

  /**
   * A copy of `tree` with one node replaced, dropped, renamed, repeated, or moved there from elsewhere.
   * @param {Tree} tree
   * @returns {Tree}
   */
  tree(tree) {
    const root = structuredClone({ tree });
    const places = [[root, "tree"]];
    for (const [holder, key] of places) {
      const node = holder[key];
      if (typeof node === "object" && node)
        for (const name of Object.keys(node).slice(0, 50)) places.push([node, name]);
    }
    const [[holder, key], [donor, given]] = [this.pick(places), this.pick(places)];
    const node = holder[key];
    // Assigning would run the setter of __proto__, where a parser makes an own property.
    const set = (/** @type {string} */ name, /** @type {Tree} */ value) =>
      Reflect.defineProperty(holder, name, { value, enumerable: true, writable: true, configurable: true });
    const repeat = () => {
      const count = Math.min(this.#many(), 2e6 / JSON.stringify([key, node]).length);
      for (let copy = 0; copy < count; copy++) set(Array.isArray(holder) ? `${holder.length}` : `${key}${copy}`, node);
    };
    const edit = () =>
      set(
        key,
        typeof node === "number" ? Number(this.pick(NUMBERS)) : this.text(typeof node === "string" ? node : key),
      );
    this.pick([
      edit,
      edit,
      () => set(key, this.pick(JSON.parse(STRANGERS))),
      () => set(key, structuredClone(donor[given])),
      () => set(key, [node]),
      () => delete holder[key],
      () => Array.isArray(holder) || (delete holder[key] && set(this.pick([...NAMES, given, this.text(key)]), node)),
      repeat,
    ])();
    return root.tree ?? null;
  }

  /**
   * `tree` as `write` gives it, after one to three changes to it or to its text.
   * @param {Tree} tree
   * @param {(tree: Tree) => string} write
   * @returns {string}
   */
  document(tree, write = JSON.stringify) {
    if (this.below(5) === 0) return this.text(write(tree));
    let changed = tree;
    for (let count = this.pick([1, 1, 1, 2, 3]); count > 0; count--) changed = this.tree(changed);
    return write(changed);
  }
}
