/** @import { GameState } from "../protocol.js" */
import { t } from "../lib/words.js";

/** @typedef {{width: number, height: number, mines: number}} Size */
/** @typedef {keyof typeof LEVELS} RankedLevel */

/** Known here so that a new board can be drawn, and clicked, before the server answers. */
export const LEVELS = {
  beginner: { width: 9, height: 9, mines: 10 },
  intermediate: { width: 16, height: 16, mines: 40 },
  expert: { width: 30, height: 16, mines: 99 },
};

export const LEVEL_NAMES = {
  beginner: t("game.beginner"),
  intermediate: t("game.intermediate"),
  expert: t("game.expert"),
};

const DAILY_NAMES = {
  beginner: t("game.daily_beginner"),
  intermediate: t("game.daily_intermediate"),
  expert: t("game.daily_expert"),
};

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
  return t("game.size", { width, height, count: mines });
}

/** @param {Pick<GameState, "level" | "no_guess">} game */
export function describeLevel({ level, no_guess }) {
  const name = isRanked(level) ? LEVEL_NAMES[level] : t("game.custom");
  return no_guess ? t("game.level_no_guess", { level: name }) : name;
}

/** The level, and the mode unless it is the usual one. @param {Pick<GameState, "level" | "no_guess" | "mode">} game */
export function describeKind(game) {
  if (game.mode === "daily" && isRanked(game.level)) return DAILY_NAMES[game.level];
  const level = describeLevel(game);
  if (game.mode === "practice") return t("game.kind_practice", { level });
  if (game.mode === "coop") return t("game.kind_coop", { level });
  return game.mode === "race" ? t("game.kind_race", { level }) : level;
}
