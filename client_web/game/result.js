/** @import { GameState, Person, Result } from "../protocol.js" */
/** @import { Child } from "../ui/dom.js" */

import { Stored } from "../lib/storage.js";
import { phrase, t } from "../lib/words.js";
import { h } from "../ui/dom.js";
import { face } from "../ui/face.js";
import { decimal, percent, seconds } from "../ui/format.js";
import { playerFace } from "../ui/portrait.js";
import { figures } from "../ui/widgets.js";

/** The reasons whose own sentence says that the game is not ranked. */
const SAYS_UNRANKED = /^unranked\.(coop|custom|practice|race)$/;

const shown = new Stored("result", { details: /** @type {boolean} */ (false) });

/**
 * How a game ended.
 * @param {Pick<GameState, "status" | "time_ms" | "result" | "day"> & {players?: Person[], origin?: unknown}} game
 * @param {boolean} [bestHere] Whether it is the best time in this browser.
 * @param {Child} [more] @param {Child} [moreDetails]
 */
export function resultCard(game, bestHere, more, moreDetails) {
  const { status, time_ms, result, day, players = [], origin } = game;
  const won = status === "won";
  const winner = players.length === 1 && !origin ? playerFace(players[0], "won") : face("won");
  const rank =
    result?.personal_best && result.rank && describeRank(result.rank, result.previous_rank);
  // There is one attempt at a daily board, so it is nobody's best.
  const best =
    result?.personal_best && !day ? t("game.personal_best") : bestHere && t("game.best_on_device");
  return h(
    "section",
    { class: `result ${status} ${best ? "record" : ""}`, "aria-label": t("game.result") },
    h(
      "header",
      {},
      won && winner,
      h("h2", {}, won ? t("game.cleared") : t("game.lost")),
      h("p", { class: "time" }, seconds(time_ms), h("small", {}, " ", t("game.seconds_unit"))),
    ),
    (best || rank) &&
      h("p", { class: "honours" }, best && h("b", {}, best), rank && h("span", {}, rank)),
    result && won && notes(result),
    more,
    result && details(statistics(result, won), moreDetails),
  );
}

/** They stay open or shut as the player left them. The terms are explained to one who opens it, and not after every game. @param {Child} numbers @param {Child} more */
function details(numbers, more) {
  const meaning = h("p", { class: "meaning" }, t("game.bbbv_explained"));
  const summary = h("summary", {}, t("game.details"));
  const element = h("details", { open: shown.read().details }, summary, numbers, meaning, more);
  summary.addEventListener("click", () => {
    shown.write({ details: !element.open });
    element.classList.add("explained");
  });
  return element;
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
  const saysSo = SAYS_UNRANKED.test(unranked_phrase?.key ?? "");
  return h("p", { class: "note" }, saysSo ? reason : t("game.not_ranked", { reason }));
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
