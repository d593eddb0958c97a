/** One thing at a time within a visit: starting the next ends the last, and so does leaving. */
export class AbortSequence {
  #visit;
  #current = new AbortController();

  /** @param {AbortSignal} visit */
  constructor(visit) {
    this.#visit = visit;
    visit.addEventListener("abort", () => this.#current.abort());
  }

  next() {
    this.#current.abort();
    if (!this.#visit.aborted) this.#current = new AbortController();
    return this.#current.signal;
  }
}
