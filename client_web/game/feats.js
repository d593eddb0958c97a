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
  // A first win is the best at everything, which is no news.
  const records = before < Infinity ? bests : [];
  const inARow = records.includes("streak")
    ? t("titles.longest_streak", { count: streak })
    : t("titles.in_a_row", { count: streak });
  return [
    title && (promoted ? badge(t("titles.new", { title }), "accent") : badge(title)),
    streak > 1 && badge(inARow),
    records.includes("speed") && badge(t("titles.best_speed")),
    records.includes("efficiency") && badge(t("titles.best_efficiency")),
    title && h("span", { class: "note" }, nextGoal(level, best)),
  ];
}
