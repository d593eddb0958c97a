/** @import { GameState, Result } from "../protocol.js" */
/** @import { Child } from "../ui/dom.js" */
import { h } from "../ui/dom.js";
import { percent, plural, seconds } from "../ui/format.js";
import { badge, figures } from "../ui/widgets.js";

/**
 * How a game ended.
 * @param {Pick<GameState, "status" | "time_ms" | "result">} game
 * @param {boolean} [bestHere] Whether it is the best time in this browser.
 * @param {Child} [more]
 */
export function resultCard({ status, time_ms, result }, bestHere, more) {
  const won = status === "won";
  const best = result?.personal_best ? "Personal best" : bestHere && "Best on this device";
  return h(
    "section",
    { class: `result ${status}`, "aria-label": "Result" },
    h(
      "header",
      {},
      h("h2", {}, won ? "Cleared" : "Lost"),
      h("p", { class: "time" }, seconds(time_ms), h("small", {}, " s")),
      best && badge(best, "accent"),
      result?.rank && badge(describeRank(result.rank, result.previous_rank), "good"),
    ),
    result && statistics(result, won),
    result && won && notes(result),
    more,
  );
}

/** @param {number} rank @param {number} [previous] */
function describeRank(rank, previous = rank) {
  return `Rank ${rank}${previous > rank ? `, up ${plural(previous - rank, "place")}` : ""}`;
}

/** @param {Result} result @param {boolean} won */
function statistics({ bbbv, bbbv_cleared, bbbv_per_second, clicks, efficiency }, won) {
  return figures({
    "3BV": won || bbbv === undefined ? bbbv : `${bbbv_cleared ?? 0}/${bbbv}`,
    "3BV/s": bbbv_per_second?.toFixed(2),
    Clicks: clicks,
    Efficiency: efficiency === undefined ? undefined : percent(efficiency),
  });
}

/** @param {Result} result */
function notes({ unranked, time_ms, elapsed_ms }) {
  const paused = seconds(elapsed_ms) !== seconds(time_ms);
  return [
    unranked && h("p", { class: "note" }, `Not ranked. ${unranked}`),
    paused && h("p", { class: "note" }, `Rankings count pauses too: ${seconds(elapsed_ms)} s.`),
  ];
}
