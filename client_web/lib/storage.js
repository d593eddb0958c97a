const FORMAT = 1;
const PREFIX = "livemines.";

/** Removes every record. */
export function forgetAll() {
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX)) localStorage.removeItem(key);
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
  /** @type {T | undefined} */
  #unsaved;

  /** @param {string} name @param {T} defaults */
  constructor(name, defaults) {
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
      localStorage.setItem(this.#key, JSON.stringify({ ...record, format: FORMAT }));
      this.#unsaved = undefined;
    } catch {
      this.#unsaved = record;
    }
  }

  /** @returns {Record<string, unknown>} */
  #load() {
    try {
      const saved = JSON.parse(localStorage.getItem(this.#key) ?? "null");
      return saved?.format === FORMAT ? saved : {};
    } catch {
      return {};
    }
  }
}
