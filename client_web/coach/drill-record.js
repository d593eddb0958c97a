import { Stored } from "../lib/storage.js";
import { t } from "../lib/words.js";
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
    if (!bestMs) return t("coach.record.summary", { right, tried });
    return t("coach.record.summary_fastest", { right, tried, seconds: seconds(bestMs) });
  }

  get figures() {
    const { tried, right, streak, bestStreak, bestMs } = this.#stored.read();
    return {
      [t("coach.record.right")]: t("coach.record.score", { right, tried }),
      [t("coach.record.streak")]: streak,
      [t("coach.record.best_streak")]: bestStreak,
      [t("coach.record.fastest")]: bestMs
        ? t("coach.record.seconds", { seconds: seconds(bestMs) })
        : "–",
    };
  }
}
