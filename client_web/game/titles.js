/** The ladder of titles. A level's title goes by the best ranked time there, on any sort of board. */

/** @import { RankedLevel } from "./levels.js" */
import { t } from "../lib/words.js";
import { seconds } from "../ui/format.js";

export const TITLES = [
  t("titles.rookie"),
  t("titles.scout"),
  t("titles.sweeper"),
  t("titles.sapper"),
  t("titles.ace"),
  t("titles.master"),
  t("titles.grandmaster"),
  t("titles.legend"),
];

/** The seconds to get under, for each title. Any win earns the first. */
export const LIMITS = {
  beginner: [Infinity, 60, 30, 15, 10, 5, 3, 2],
  intermediate: [Infinity, 180, 100, 60, 40, 25, 15, 10],
  expert: [Infinity, 300, 150, 100, 80, 60, 50, 40],
};

/** How many titles a time earns. @param {RankedLevel} level @param {number} ms Infinity for no win. */
export function titlesEarned(level, ms) {
  return LIMITS[level].filter((limit) => ms < limit * 1000).length;
}

/**
 * The next title, and how far it is.
 * @param {RankedLevel} level @param {number} ms The best time.
 * @param {number} [shownMs] The time that these words stand beside.
 */
export function nextGoal(level, ms, shownMs = ms) {
  const next = titlesEarned(level, ms);
  const [title, limit] = [TITLES[next], LIMITS[level][next]];
  if (!next) return t("titles.first_goal", { title });
  if (!title) return t("titles.top");
  // The time to reach is a hundredth under the limit.
  const gap = seconds(ms - limit * 1000 + 10);
  return shownMs === ms
    ? t("titles.goal", { title, limit, seconds: gap })
    : t("titles.goal_from_best", { title, best: seconds(ms), seconds: gap });
}
