/** What to use for an area that the browser denies. @type {Record<string, Storage>} */
export const spareStorage = {};

/** JSON values in web storage, under a prefix. What storage refuses is kept in memory. */
export class Shelf {
  /** @type {Map<string, string>} */
  #memory = new Map();
  /** @type {Storage | undefined} */
  #storage;
  #prefix;

  /** @param {"localStorage" | "sessionStorage"} area @param {string} name */
  constructor(area, name) {
    this.#prefix = `placard:${name}:`;
    try {
      this.#storage = window[area];
    } catch {
      this.#storage = spareStorage[area];
    }
  }

  /** @param {string} key @returns {any} */
  get(key) {
    const name = this.#prefix + key;
    return JSON.parse(this.#memory.get(name) ?? this.#storage?.getItem(name) ?? "null");
  }

  /** @param {string} key @param {unknown} value */
  set(key, value) {
    const name = this.#prefix + key;
    const json = JSON.stringify(value);
    try {
      this.#storage?.setItem(name, json);
      if (this.#storage) return void this.#memory.delete(name);
    } catch {
      // Full.
    }
    this.#memory.set(name, json);
  }

  /** @param {string} key */
  delete(key) {
    this.#memory.delete(this.#prefix + key);
    this.#storage?.removeItem(this.#prefix + key);
  }

  keys() {
    return [...new Set([...this.#memory.keys(), ...Object.keys(this.#storage ?? {})])]
      .filter((name) => name.startsWith(this.#prefix))
      .map((name) => name.slice(this.#prefix.length));
  }
}
