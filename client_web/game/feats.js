/** What a win has changed for its player. */

import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { h } from "../ui/dom.js";
import { badge } from "../ui/widgets.js";
/** @import { GameState } from "../protocol.js" */
import { isRanked } from "./levels.js";
import { nextGoal, TITLES, titlesEarned } from "./titles.js";

/** @param {Pick<GameState, "game" | "level" | "result">} state @param {AbortSignal} signal */
export async function featsOf({ game, level, result }, signal) {
  if (!result || !isRanked(level)) return [];
  const feats = await connection.askWithRetry({ type: "feats", game }, "feats", signal);
  const { streak, bests, best_before_ms: before = Infinity } = feats;
  if (!streak) return []; // The win does not count.
  const best = Math.min(before, result.unranked ? Infinity : result.elapsed_ms);
  const earned = titlesEarned(level, best);
  const title = TITLES[earned - 1];
  const promoted = earned > titlesEarned(level, before);
  // A first win on a sort of board is the best at everything, which is no news.
  const first = before === Infinity || (result.personal_best && !result.previous_rank);
  const records = first ? [] : bests;
  const inARow = records.includes("streak")
    ? t("titles.longest_streak", { count: streak })
    : t("titles.in_a_row", { count: streak });
  const news = [
    streak > 1 && inARow,
    records.includes("speed") && t("titles.best_speed"),
    records.includes("efficiency") && t("titles.best_efficiency"),
  ].filter(Boolean);
  const held = promoted ? badge(t("titles.new", { title }), "accent") : badge(title);
  return [
    news.length > 0 && h("p", { class: "verdict" }, news.join(" · ")),
    title && h("p", { class: "note" }, held, " ", nextGoal(level, best, result.elapsed_ms)),
  ];
}
