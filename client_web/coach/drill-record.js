import { Stored } from "../lib/storage.js";
import { seconds } from "../ui/format.js";

/** How one drill has gone in this browser. */
export class DrillRecord {
  #stored;

  /** @param {string} pattern */
  constructor(pattern) {
    const none = { tried: 0, right: 0, streak: 0, bestStreak: 0, bestMs: 0 };
    this.#stored = new Stored(`drill.${pattern}`, none);
  }

  /** @param {boolean} correct @param {number} ms */
  add(correct, ms) {
    const { tried, right, streak, bestStreak, bestMs } = this.#stored.read();
    this.#stored.write({ tried: tried + 1, streak: 0 });
    if (!correct) return;
    this.#stored.write({
      right: right + 1,
      streak: streak + 1,
      bestStreak: Math.max(bestStreak, streak + 1),
      bestMs: Math.min(bestMs || Infinity, Math.round(ms)),
    });
  }

  get summary() {
    const { tried, right, bestMs } = this.#stored.read();
    if (!tried) return "";
    return `${right} of ${tried} right${bestMs ? `, fastest ${seconds(bestMs)} s` : ""}`;
  }

  get figures() {
    const { tried, right, streak, bestStreak, bestMs } = this.#stored.read();
    return {
      Right: `${right} of ${tried}`,
      Streak: streak,
      "Best streak": bestStreak,
      Fastest: bestMs ? `${seconds(bestMs)} s` : "–",
    };
  }
}
