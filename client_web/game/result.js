/** @import { GameState, Result } from "../protocol.js" */
/** @import { Child } from "../ui/dom.js" */

import { phrase, t } from "../lib/words.js";
import { h } from "../ui/dom.js";
import { decimal, percent, seconds } from "../ui/format.js";
import { badge, figures } from "../ui/widgets.js";

/**
 * How a game ended.
 * @param {Pick<GameState, "status" | "time_ms" | "result" | "day">} game
 * @param {boolean} [bestHere] Whether it is the best time in this browser.
 * @param {Child} [more]
 */
export function resultCard({ status, time_ms, result, day }, bestHere, more) {
  const won = status === "won";
  // There is one attempt at a daily board, so it is nobody's best.
  const best =
    result?.personal_best && !day ? t("game.personal_best") : bestHere && t("game.best_on_device");
  return h(
    "section",
    { class: `result ${status}`, "aria-label": t("game.result") },
    h(
      "header",
      {},
      h("h2", {}, won ? t("game.cleared") : t("game.lost")),
      h("p", { class: "time" }, seconds(time_ms), h("small", {}, " ", t("game.seconds_unit"))),
      best && badge(best, "accent"),
      result?.personal_best &&
        result.rank &&
        badge(describeRank(result.rank, result.previous_rank), "good"),
    ),
    result && statistics(result, won),
    result && won && notes(result),
    more,
  );
}

/** @param {number} rank @param {number} [previous] */
function describeRank(rank, previous = rank) {
  if (previous <= rank) return t("game.rank", { rank });
  return t("game.rank_up", { rank, count: previous - rank });
}

/** @param {Result} result @param {boolean} won */
function statistics({ bbbv, bbbv_cleared, bbbv_per_second, clicks, efficiency }, won) {
  return figures({
    [t("game.bbbv")]: won || bbbv === undefined ? bbbv : `${bbbv_cleared ?? 0}/${bbbv}`,
    [t("game.bbbv_per_second")]:
      bbbv_per_second === undefined ? undefined : decimal(bbbv_per_second),
    [t("game.clicks")]: clicks,
    [t("game.efficiency")]: efficiency === undefined ? undefined : percent(efficiency),
  });
}

/** Why a game is not ranked, if it is not. @param {Pick<Result, "unranked" | "unranked_phrase">} game */
export function unrankedNote({ unranked, unranked_phrase }) {
  if (!unranked) return undefined;
  const reason = phrase(unranked_phrase, unranked);
  return h("p", { class: "note" }, t("game.not_ranked", { reason }));
}

/** @param {Result} result */
function notes(result) {
  const { time_ms, elapsed_ms } = result;
  const paused = seconds(elapsed_ms) !== seconds(time_ms);
  return [
    unrankedNote(result),
    paused && h("p", { class: "note" }, t("game.pauses_count", { seconds: seconds(elapsed_ms) })),
  ];
}
