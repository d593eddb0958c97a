/** What a fast player asks of a result: the kinds of click, and how the sitting is going. */

/** @import { GameSession } from "./session.js" */
/** @import { Result } from "../protocol.js" */
/** @import { Clicks } from "./clicks.js" */

import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { fill, h } from "../ui/dom.js";
import { decimal, seconds } from "../ui/format.js";
import { figures } from "../ui/widgets.js";
import { clicksOf } from "./clicks.js";
import { sittingLike } from "./sitting.js";

/** @param {GameSession} session An ended game. */
export function moreFigures({ state, seated, clicks }) {
  if (!state?.result) return undefined;
  const { game, status, result } = state;
  const counts = h("div");
  const known = {};
  /** @param {Parameters<typeof clickFigures>[2]} more */
  const show = (more) =>
    fill(counts, clickFigures(result, status === "won", Object.assign(known, more)));
  show({ counted: clicks });
  // The replay has every move, whichever tab made it. A race's comes when the round is over.
  if (!clicks && result.bbbv !== undefined) {
    // The other figures stand without these.
    Promise.allSettled([
      connection
        .ask({ type: "replay", game }, "replay")
        .then((it) => show({ counted: clicksOf(it) })),
      connection
        .ask({ type: "fewest_clicks", game }, "fewest_clicks")
        .then((it) => show({ fewest: it.clicks })),
    ]);
  }
  return [counts, ...(seated ? sittingFigures(sittingLike(state)) : [])];
}

/** @param {Result} result @param {boolean} won @param {{counted?: Clicks, fewest?: number}} known */
function clickFigures({ time_ms, clicks, bbbv, bbbv_cleared }, won, { counted, fewest }) {
  const estimable = !won && bbbv && bbbv_cleared && time_ms;
  return figures({
    [t("game.left_clicks")]: counted?.left,
    [t("game.right_clicks")]: counted?.right,
    [t("game.chord_clicks")]: counted?.chord,
    [t("game.wasted_clicks")]: counted?.wasted,
    [t("game.fewest_clicks")]: fewest,
    [t("game.clicks_per_second")]: time_ms ? decimal((clicks * 1000) / time_ms) : undefined,
    [t("game.estimated_time")]: estimable ? seconds((time_ms * bbbv) / bbbv_cleared) : undefined,
  });
}

/** @param {ReturnType<typeof sittingLike>} games */
function sittingFigures(games) {
  if (!games.length) return [];
  const wins = games.filter(({ won }) => won);
  const times = wins.map(({ ms }) => ms);
  /** @param {number[]} values */
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  return [
    h("h3", {}, t("game.sitting")),
    figures({
      [t("game.sitting_won")]: `${wins.length}/${games.length}`,
      ...(wins.length && {
        [t("game.sitting_best")]: seconds(Math.min(...times)),
        [t("game.sitting_mean")]: seconds(mean(times)),
        [t("game.bbbv_per_second")]: decimal(mean(wins.map(({ speed }) => speed))),
      }),
    }),
  ];
}
