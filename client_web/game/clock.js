/** Readings that disagree by less are network jitter, and would only make the digits stutter. */
const JITTER_MS = 120;

/** The server's clock, carried forward between its readings. */
export class Clock {
  running = false;
  #readingMs = 0;
  #readAt = 0;

  get ms() {
    return this.#readingMs + (this.running ? performance.now() - this.#readAt : 0);
  }

  /** @param {number} ms @param {boolean} running */
  set(ms, running) {
    if (running && this.running && Math.abs(ms - this.ms) < JITTER_MS) return;
    this.running = running;
    this.#readingMs = ms;
    this.#readAt = performance.now();
  }
}
