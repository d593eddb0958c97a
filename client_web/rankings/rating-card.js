/** @import { RatingRecord } from "../protocol.js" */
import { LEVEL_NAMES } from "../game/levels.js";
import { t } from "../lib/words.js";
import { describeChange, describeRating } from "../matches/rating-format.js";
import { h, svg } from "../ui/dom.js";
import { date, decimal } from "../ui/format.js";
import { card, figures } from "../ui/widgets.js";
import { lineChart } from "./line-chart.js";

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
  const format = (/** @type {number} */ rating) => decimal(rating, 0);
  const last = changes.length;
  const label = t("matches.chart_label", {
    first: format(ratings[0]),
    last: format(ratings[last]),
  });
  const caption = t("matches.chart_caption", { date: date(changes[0].at) });
  return lineChart(ratings, { label, caption, format }, (x, y) => [
    ...changes.map(({ at, rating, change }, from) => {
      const ends = { x1: x(from), y1: y(ratings[from]), x2: x(from + 1), y2: y(rating) };
      const tip = `${format(rating)} (${describeChange(change)}) · ${date(at)}`;
      return svg("line", ends, svg("title", {}, tip));
    }),
    svg("circle", { cx: x(last), cy: y(ratings[last]), r: 4 }),
  ]);
}
