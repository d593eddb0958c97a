/** @import { GameState } from "../protocol.js" */
import { capitalized, plural } from "../ui/format.js";

/** @typedef {{width: number, height: number, mines: number}} Size */
/** @typedef {keyof typeof LEVELS} RankedLevel */

/** Known here so that a new board can be drawn, and clicked, before the server answers. */
export const LEVELS = {
  beginner: { width: 9, height: 9, mines: 10 },
  intermediate: { width: 16, height: 16, mines: 40 },
  expert: { width: 30, height: 16, mines: 99 },
};

export const LEVEL_NAMES = { beginner: "Beginner", intermediate: "Intermediate", expert: "Expert" };

export const MAX_SIDE = 100;
export const FIRST_OPENING = 9;

/** @param {unknown} level @returns {level is RankedLevel} */
export function isRanked(level) {
  return typeof level === "string" && Object.hasOwn(LEVELS, level);
}

/** Whether the server would deal a board of this size. @param {Size} size */
export function isDealable({ width, height, mines }) {
  /** @param {number} value @param {number} most */
  const upTo = (value, most) => Number.isInteger(value) && value >= 1 && value <= most;
  return (
    upTo(width, MAX_SIDE) && upTo(height, MAX_SIDE) && upTo(mines, width * height - FIRST_OPENING)
  );
}

export const RANKED_LEVELS = Object.keys(LEVELS).filter(isRanked);

/** @param {Size} size */
export function describeSize({ width, height, mines }) {
  return `${width} × ${height} · ${plural(mines, "mine")}`;
}

/** @param {Pick<GameState, "level" | "no_guess">} game */
export function describeLevel({ level, no_guess }) {
  return capitalized(level) + (no_guess ? ", no guessing" : "");
}

/** The level, and the mode unless it is the usual one. @param {Pick<GameState, "level" | "no_guess" | "mode">} game */
export function describeKind(game) {
  const modes = { solo: "", practice: ", practice", coop: ", co-op", race: ", race" };
  if (game.mode === "daily") return `Daily ${game.level}`;
  return describeLevel(game) + modes[game.mode];
}
