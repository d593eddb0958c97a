/** What a ranking can go by. */

import { t } from "../lib/words.js";
import { decimal, percent } from "../ui/format.js";

/**
 * @typedef {object} Measure
 * @property {string} name
 * @property {string} meaning
 * @property {boolean} [ofOneWin] Whether a row is one game, which has a period and a style.
 * @property {(value: number) => string | number} [format] For a value that needs a column of its own.
 */

/** @type {Record<string, Measure>} */
export const MEASURES = {
  time: {
    name: t("rankings.time"),
    meaning: t("rankings.lead"),
    ofOneWin: true,
  },
  speed: {
    name: t("ranks.speed"),
    meaning: t("ranks.speed_meaning"),
    ofOneWin: true,
    format: (value) => decimal(value),
  },
  efficiency: {
    name: t("game.efficiency"),
    meaning: t("ranks.efficiency_meaning"),
    ofOneWin: true,
    format: percent,
  },
  streak: {
    name: t("rankings.streak"),
    meaning: t("ranks.streak_meaning"),
    format: (wins) => wins,
  },
  mastery: {
    name: t("ranks.mastery"),
    meaning: t("ranks.mastery_meaning"),
    format: (wins) => wins,
  },
  rating: {
    name: t("matches.rating"),
    meaning: t("matches.ranking_lead"),
  },
  win_rate: {
    name: t("ranks.bots_win_rate"),
    meaning: t("ranks.win_rate_meaning"),
    // Good solvers differ by less than one percent.
    format: (share) => t("ranks.percent", { percent: decimal(share * 100, 1) }),
  },
};
