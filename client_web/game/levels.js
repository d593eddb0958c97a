/** @import { GameState } from "../protocol.js" */
import { t } from "../lib/words.js";

/** @typedef {{width: number, height: number, mines: number}} Size */
/** @typedef {keyof typeof LEVELS} RankedLevel */
/** @typedef {keyof typeof SORT_NAMES} Sort */
/** @typedef {{no_guess?: boolean, hard?: boolean}} SortFlags */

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

/** Beginner is the one level that a phone shows whole at the size of a finger. @type {string} */
export const FIRST_LEVEL = matchMedia("(width < 600px), (height < 500px)").matches
  ? "beginner"
  : "intermediate";

export const SORT_NAMES = {
  classic: t("game.classic"),
  "no-guess": t("game.no_guessing"),
  hard: t("game.hard"),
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

/** A message has two flags for the sort of its board. @param {SortFlags} flags @returns {Sort} */
export function sortOf({ no_guess, hard }) {
  if (hard) return "hard";
  return no_guess ? "no-guess" : "classic";
}

/** Any other word than a sort's is taken as classic. @param {string | null} sort */
export function flagsOf(sort) {
  return { no_guess: sort === "no-guess" || sort === "hard", hard: sort === "hard" };
}

/** @param {Pick<GameState, "level"> & SortFlags} game */
export function describeLevel(game) {
  const level = isRanked(game.level) ? LEVEL_NAMES[game.level] : t("game.custom");
  if (game.hard) return t("game.level_hard", { level });
  return game.no_guess ? t("game.level_no_guess", { level }) : level;
}

/** The level, and the mode unless it is the usual one. @param {Pick<GameState, "level" | "mode"> & SortFlags} game */
export function describeKind(game) {
  if (game.mode === "daily" && isRanked(game.level)) return DAILY_NAMES[game.level];
  const level = describeLevel(game);
  if (game.mode === "practice") return t("game.kind_practice", { level });
  if (game.mode === "challenge") return t("game.kind_challenge", { level });
  if (game.mode === "club") return t("game.kind_club", { level });
  if (game.mode === "coop") return t("game.kind_coop", { level });
  return game.mode === "race" ? t("game.kind_race", { level }) : level;
}
