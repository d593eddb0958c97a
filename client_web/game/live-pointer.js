/** @import { Board } from "../board/board.js" */
/** @import { Sample } from "./pointer-path.js" */
import { PointerLayer } from "./pointer-layer.js";
import { pointerAt } from "./pointer-path.js";

/** Each batch takes this long to play at most, so that a late one does not add to the lag. */
const CATCH_UP_MS = 160;
const LEAD_MS = 30;
const SETTLE_MS = 300;
const IDLE_MS = 15_000;

/** Another player's pointer, gliding through its batches as they come. */
export class LivePointer {
  #layer;
  /** By the page's clock. @type {Sample[]} */
  #path = [];
  #frame = 0;
  #idleTimer = 0;

  /** @param {Board} board @param {number} color */
  constructor(board, color) {
    this.#layer = new PointerLayer(board, color);
  }

  /** Plays a batch after what is left of the last. @param {Sample[]} batch */
  add(batch) {
    const now = performance.now();
    const shown = pointerAt(this.#path, now);
    const left = this.#path.filter(({ ms }) => ms > now);
    const offset = (left.at(-1)?.ms ?? now) + LEAD_MS - batch[0].ms;
    const coming = [...left, ...batch.map((it) => ({ ...it, ms: it.ms + offset }))];
    const pace = Math.min(1, CATCH_UP_MS / Math.max(1, coming[coming.length - 1].ms - now));
    this.#path = coming.map((it) => ({ ...it, ms: now + (it.ms - now) * pace }));
    if (shown) this.#path.unshift({ ...shown, ms: now });
    clearTimeout(this.#idleTimer);
    this.#idleTimer = setTimeout(() => this.hide(), IDLE_MS);
    this.#frame ||= requestAnimationFrame(() => this.#draw());
  }

  hide() {
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#idleTimer);
    [this.#frame, this.#path] = [0, []];
    this.#layer.draw();
  }

  #draw() {
    const now = performance.now();
    this.#layer.draw(pointerAt(this.#path, now));
    const moving = now < (this.#path.at(-1)?.ms ?? 0) + SETTLE_MS;
    this.#frame = moving ? requestAnimationFrame(() => this.#draw()) : 0;
  }
}
