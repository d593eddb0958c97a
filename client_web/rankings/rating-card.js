/** @import { RatingRecord } from "../protocol.js" */
import { LEVEL_NAMES } from "../game/levels.js";
import { t } from "../lib/words.js";
import { describeChange, describeRating } from "../matches/rating-format.js";
import { h, svg } from "../ui/dom.js";
import { date, decimal } from "../ui/format.js";
import { card, figures } from "../ui/widgets.js";

/** A player's quick-match rating at one level, and how it came about. @param {RatingRecord} record */
export function ratingCard(record) {
  const { level, games, rank, provisional, changes } = record;
  return card(
    t("matches.rating_at", { level: LEVEL_NAMES[level] }),
    figures({
      [t("matches.rating")]: describeRating(record),
      [t("rankings.rank")]: rank,
      [t("matches.matches")]: games,
      [t("matches.latest")]: describeChange(changes[changes.length - 1].change),
    }),
    ratingChart(changes),
    provisional && h("p", { class: "note" }, t("matches.provisional_note")),
  );
}

/** @param {RatingRecord["changes"]} changes At least one, the oldest first. */
function ratingChart(changes) {
  const ratings = [changes[0].rating - changes[0].change, ...changes.map((it) => it.rating)];
  const [high, low] = [Math.max(...ratings), Math.min(...ratings)];
  const points = ratings.map((rating, at) => ({
    x: `${2 + (96 * at) / changes.length}%`,
    y: `${8 + (84 * (high - rating)) / (high - low || 1)}%`,
  }));
  const steps = changes.map(({ at, rating, change }, index) => {
    const [from, to] = [points[index], points[index + 1]];
    const tip = `${decimal(rating, 0)} (${describeChange(change)}) · ${date(at)}`;
    return svg("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y }, svg("title", {}, tip));
  });
  const { x: cx, y: cy } = points[changes.length];
  const [first, last] = [ratings[0], ratings[changes.length]].map((it) => decimal(it, 0));
  const label = t("matches.chart_label", { first, last });
  const scale = [high, low].map((it) => h("span", {}, decimal(it, 0)));
  return h(
    "figure",
    { class: "chart note" },
    h("div", { "aria-hidden": "true" }, scale),
    svg("svg", { role: "img", "aria-label": label }, ...steps, svg("circle", { cx, cy, r: 4 })),
    h("figcaption", {}, t("matches.chart_caption", { date: date(changes[0].at) })),
  );
}
