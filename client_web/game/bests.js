/** @import { GameState } from "../protocol.js" */
/** @import { RankedLevel, Sort } from "./levels.js" */
import { Stored } from "../lib/storage.js";
import { isRanked, sortOf } from "./levels.js";

// A one-click win takes 0 ms, so "none yet" is negative.
const NONE = { beginner: -1, intermediate: -1, expert: -1 };
const BESTS = {
  classic: new Stored("best", NONE),
  "no-guess": new Stored("best-no-guess", NONE),
  hard: new Stored("best-hard", NONE),
};

/** This browser's best time by the personal clock. @param {RankedLevel} level @param {Sort} sort */
export function bestMs(level, sort) {
  const ms = BESTS[sort].read()[level];
  return ms < 0 ? undefined : ms;
}

/** Keeps the time of the viewer's own solo win, and tells whether it is the best. @param {Omit<GameState, "rows">} game */
export function keepIfBest(game) {
  const { level, rules, status, seat, time_ms, unranked } = game;
  const sort = sortOf(game);
  if (status !== "won" || seat === undefined || !rules.counted || unranked) return false;
  if (!isRanked(level) || time_ms > (bestMs(level, sort) ?? Infinity)) return false;
  BESTS[sort].write({ [level]: time_ms });
  return true;
}
