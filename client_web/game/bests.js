/** @import { GameState } from "../protocol.js" */
/** @import { RankedLevel } from "./levels.js" */
import { Stored } from "../lib/storage.js";
import { isRanked } from "./levels.js";

// A one-click win takes 0 ms, so "none yet" is negative.
const NONE = { beginner: -1, intermediate: -1, expert: -1 };
const classic = new Stored("best", NONE);
const noGuess = new Stored("best-no-guess", NONE);

/** This browser's best time by the personal clock. @param {RankedLevel} level */
export function bestMs(level, no_guess = false) {
  const ms = (no_guess ? noGuess : classic).read()[level];
  return ms < 0 ? undefined : ms;
}

/** Keeps the time of the viewer's own solo win, and tells whether it is the best. @param {Omit<GameState, "rows">} game */
export function keepIfBest({ level, no_guess, rules, status, seat, time_ms, unranked }) {
  if (status !== "won" || seat === undefined || !rules.counted || unranked) return false;
  if (!isRanked(level) || time_ms > (bestMs(level, no_guess) ?? Infinity)) return false;
  (no_guess ? noGuess : classic).write({ [level]: time_ms });
  return true;
}
