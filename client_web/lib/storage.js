const FORMAT = 1;
const PREFIX = "livemines.";

/** Removes every record. */
export function forgetAll() {
  try {
    for (const storage of [localStorage, sessionStorage]) {
      for (const key of Object.keys(storage)) {
        if (key.startsWith(PREFIX)) storage.removeItem(key);
      }
    }
  } catch {
    // Where storage is blocked, nothing was kept.
  }
}

/**
 * A record in localStorage. A field that is missing or damaged reads as its default, and where
 * storage is unavailable the record lasts as long as the page.
 * @template {Record<string, string | number | boolean>} T
 */
export class Stored {
  #key;
  #defaults;
  #perTab;
  /** @type {T | undefined} */
  #unsaved;

  /**
   * @param {string} name @param {T} defaults
   * @param {{perTab?: boolean}} [options] Each tab keeps its own, and a new tab starts from the latest.
   */
  constructor(name, defaults, { perTab = false } = {}) {
    this.#perTab = perTab;
    this.#key = PREFIX + name;
    this.#defaults = defaults;
  }

  /** @returns {T} */
  read() {
    if (this.#unsaved) return this.#unsaved;
    const saved = this.#load();
    const fields = Object.entries(this.#defaults).map(([name, fallback]) => [
      name,
      typeof saved[name] === typeof fallback ? saved[name] : fallback,
    ]);
    return Object.fromEntries(fields);
  }

  /** @param {Partial<T>} changes */
  write(changes) {
    const record = { ...this.read(), ...changes };
    try {
      const text = JSON.stringify({ ...record, format: FORMAT });
      if (this.#perTab) sessionStorage.setItem(this.#key, text);
      localStorage.setItem(this.#key, text);
      this.#unsaved = undefined;
    } catch {
      this.#unsaved = record;
    }
  }

  /** @returns {Record<string, unknown>} */
  #load() {
    try {
      const own = this.#perTab ? sessionStorage.getItem(this.#key) : null;
      const saved = JSON.parse(own ?? localStorage.getItem(this.#key) ?? "null");
      return saved?.format === FORMAT ? saved : {};
    } catch {
      return {};
    }
  }
}
