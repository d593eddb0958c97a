/**
 * Something to listen to. A listener leaves when its signal aborts, as with DOM events.
 * @template [T=void]
 */
export class Emitter {
  /** @type {Set<(value: T) => void>} */
  #listeners = new Set();

  /** @param {(value: T) => void} listener @param {AbortSignal} [signal] */
  on(listener, signal) {
    if (signal?.aborted) return;
    this.#listeners.add(listener);
    signal?.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  /** @param {T} value */
  emit(value) {
    for (const listener of [...this.#listeners]) {
      if (this.#listeners.has(listener)) listener(value);
    }
  }
}
