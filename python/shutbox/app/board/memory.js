// Small values that a page keeps in the browser's storage, as JSON.

export class Memory {
  /** What storage would not take. It lasts until the page is reloaded. @type {Map<string, string>} */
  #unstored = new Map();
  #area;
  #prefix;

  /**
   * @param {"localStorage" | "sessionStorage"} area by name, since even reading that property can throw
   * @param {string} prefix
   */
  constructor(area, prefix) {
    this.#area = area;
    this.#prefix = prefix;
  }

  /** @param {string} key @returns {any} null if there is no such value */
  get(key) {
    try {
      return JSON.parse(this.#unstored.get(key) ?? window[this.#area].getItem(this.#prefix + key) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {string} key @param {unknown} value */
  set(key, value) {
    try {
      window[this.#area].setItem(this.#prefix + key, JSON.stringify(value));
      this.#unstored.delete(key);
    } catch {
      this.#unstored.set(key, JSON.stringify(value));
    }
  }

  /** @param {string} key one of `storedKeys()` */
  delete(key) {
    window[this.#area].removeItem(this.#prefix + key);
  }

  /** Whether a value would outlast a reload. @param {string} key */
  isStored(key) {
    return !this.#unstored.has(key);
  }

  storedKeys() {
    try {
      const keys = Object.keys(window[this.#area]).filter((key) => key.startsWith(this.#prefix));
      return keys.map((key) => key.slice(this.#prefix.length));
    } catch {
      return [];
    }
  }
}

/** What the study pages remember for as long as the browser's tab is open. */
export const studyMemory = new Memory("sessionStorage", "shutbox.study.");
/** What Together remembers: a name, two preferences, and the secret of each seat. */
export const togetherMemory = new Memory("localStorage", "shutbox.together.");
