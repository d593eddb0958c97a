/** @import { Board } from "../board/board.js" */
/** @import { Sample } from "./pointer-path.js" */
/** @import { GameSession } from "./session.js" */
import { settings } from "../lib/settings.js";
import { connection } from "../net/connection.js";
import { HELD, stepsOf, TOUCH, UNITS } from "./pointer-path.js";

const SAMPLE_MS = 30;
const BATCH_MS = { live: 100, unseen: 4000 };
const MOST_SAMPLES = 256;
/** With more moves than this unanswered, the link has no room for a pointer. */
const MOST_PENDING = 4;
const LEAD_IN_MS = 1000;
const MOST_DRIFT_MS = 200;

/** Sends the player's own pointer in batches, timed by the game's clock. */
export class PointerRecorder {
  #session;
  #board;
  /** By the page's clock. @type {Sample[]} */
  #unsent = [];
  /** @type {Sample | undefined} */
  #last;
  /** A motion that came too soon after the last. It counts if the mouse rests there. @type {MouseEvent | undefined} */
  #skipped;
  #outside = true;
  #sentAt = performance.now();
  /** The page's time at which the game's clock read 0, while that clock runs. @type {number | undefined} */
  #zero;

  /** @param {GameSession} session @param {Board} board @param {AbortSignal} signal */
  constructor(session, board, signal) {
    this.#session = session;
    this.#board = board;
    // On the window, so that the board has made its move before any of this runs.
    const options = { signal, passive: true };
    for (const type of /** @type {const} */ (["mousemove", "mousedown", "mouseup"])) {
      addEventListener(type, (event) => this.#mouse(event), options);
    }
    for (const type of /** @type {const} */ (["pointerdown", "pointerup", "pointercancel"])) {
      addEventListener(type, (event) => this.#finger(event), options);
    }
    addEventListener("pagehide", () => this.#send(), options);
    session.changed.on(() => this.#followClock(), signal);
    this.#followClock();
    const timer = setInterval(() => this.#sendIfDue(), BATCH_MS.live);
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      this.#send();
    });
  }

  get #seen() {
    const { watchers, state } = this.#session;
    return watchers > 0 || (state?.players.length ?? 0) > 1;
  }

  /** @param {MouseEvent} event */
  #mouse(event) {
    const waited = event.timeStamp - (this.#last?.ms ?? 0);
    if (event.type === "mousemove" && waited < SAMPLE_MS) {
      this.#skipped = event;
      return;
    }
    this.#noteRest(event.timeStamp);
    this.#skipped = undefined;
    this.#note(event, event.buttons & HELD);
  }

  /** @param {PointerEvent} event */
  #finger(event) {
    if (event.pointerType === "mouse" || !event.isPrimary) return;
    this.#note(event, TOUCH | Number(event.type === "pointerdown"));
  }

  /** @param {number} now */
  #noteRest(now) {
    const skipped = this.#skipped;
    if (!skipped || now - skipped.timeStamp < SAMPLE_MS) return;
    this.#skipped = undefined;
    this.#note(skipped, skipped.buttons & HELD);
  }

  /** Off the board, only the place where it left is noted. @param {MouseEvent} event @param {number} buttons */
  #note({ clientX, clientY, timeStamp }, buttons) {
    const { cells, width, height, turned } = this.#board;
    const corner = this.#session.playable ? cells[0]?.getBoundingClientRect() : undefined;
    if (!corner?.width) return;
    const seen = [clientX - corner.x, clientY - corner.y].map((pixels) =>
      Math.floor((pixels / corner.width) * UNITS),
    );
    const [x, y] = (turned ? seen.reverse() : seen).map((units, axis) =>
      Math.min(Math.max(units, -1), [width, height][axis] * UNITS),
    );
    const outside = x < 0 || y < 0 || x === width * UNITS || y === height * UNITS;
    const last = this.#last;
    const same = last?.x === x && last.y === y && last.buttons === buttons;
    if (same || (outside && this.#outside)) return;
    this.#outside = outside;
    const ms = Math.max(Math.round(timeStamp), last?.ms ?? 0);
    this.#last = { ms, x, y, buttons: outside ? buttons & TOUCH : buttons };
    if (this.#unsent.push(this.#last) > MOST_SAMPLES) this.#unsent.shift();
  }

  #followClock() {
    const { clock, state } = this.#session;
    if (clock.running) {
      // A reading is half a round trip old, and a move is timed half a round trip late.
      // After a pause there is no reading yet: the page's own move has started both clocks.
      const behindMs = state?.status === "paused" ? 0 : (connection.delayMs ?? 0);
      const zero = Math.round(performance.now() - clock.ms - behindMs);
      if (this.#zero === undefined || Math.abs(zero - this.#zero) > MOST_DRIFT_MS)
        this.#zero = zero;
    } else if (this.#zero !== undefined) {
      this.#send();
      this.#zero = undefined;
    }
  }

  #sendIfDue() {
    const [now, session] = [performance.now(), this.#session];
    this.#noteRest(now);
    if (!session.synced || session.pending.length > MOST_PENDING) return;
    const due = now - this.#sentAt > BATCH_MS.unseen || this.#unsent.length > MOST_SAMPLES * 0.8;
    if (this.#seen || (due && this.#zero !== undefined)) this.#send();
    else if (this.#zero === undefined) {
      this.#unsent = this.#unsent.filter(({ ms }) => now - ms < LEAD_IN_MS);
    }
  }

  #send() {
    const [game, keep] = [this.#session.id, this.#zero !== undefined];
    const samples = this.#unsent.splice(0);
    if (!game || !samples.length || !(keep || this.#seen) || !settings.read().pointer) return;
    const zero = this.#zero ?? samples[0].ms;
    const [first, ...rest] = stepsOf(
      samples.map((sample) => ({ ...sample, ms: sample.ms - zero })),
    );
    connection.send({ type: "pointer", game, path: [first, ...rest], keep });
    this.#sentAt = performance.now();
  }
}
