/**
 * A list that changes while it is in use. An item keeps its element, so a click or the focus on it
 * is not lost.
 * @template T
 */
export class KeyedList {
  #keyOf;
  #build;
  /** @type {Map<string, {element: Element, update: (item: T) => void, life: AbortController}>} */
  #shown = new Map();

  /**
   * @param {HTMLElement} element @param {(item: T) => string} keyOf
   * @param {(item: T, gone: AbortSignal) => {element: Element, update: (item: T) => void}} build
   * @param {AbortSignal} signal
   */
  constructor(element, keyOf, build, signal) {
    this.element = element;
    this.#keyOf = keyOf;
    this.#build = build;
    signal.addEventListener("abort", () => this.show([]));
  }

  /** @param {T[]} items @param {{reorder?: boolean}} [options] Without `reorder`, newcomers go last. */
  show(items, { reorder = false } = {}) {
    const keys = items.map(this.#keyOf);
    for (const [key, { element, life }] of this.#shown) {
      if (keys.includes(key)) continue;
      life.abort();
      element.remove();
      this.#shown.delete(key);
    }
    for (const [at, item] of items.entries()) {
      const { element, update } = this.#shown.get(keys[at]) ?? this.#add(keys[at], item);
      const there = this.element.children[at];
      if (reorder && there !== element) there.before(element);
      update(item);
    }
  }

  /** @param {string} key @param {T} item */
  #add(key, item) {
    const life = new AbortController();
    const entry = { ...this.#build(item, life.signal), life };
    this.#shown.set(key, entry);
    this.element.append(entry.element);
    return entry;
  }
}
