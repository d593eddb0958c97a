/** One page of the ranking by quick-match rating. */

/** @import { RatingRanking, RatingRow } from "../protocol.js" */
/** @import { Column } from "../ui/widgets.js" */
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { describeRating } from "../matches/rating-format.js";
import { h } from "../ui/dom.js";
import { empty } from "../ui/states.js";
import { linkButton, pager, placeBadge, playerLink, table } from "../ui/widgets.js";
import { PAGE_ROWS } from "./leaderboard.js";

/** @type {Column<RatingRow>[]} */
const COLUMNS = [
  { title: t("rankings.rank"), cell: ({ rank }) => placeBadge(rank) },
  { title: t("rankings.player"), class: "grow", cell: (row) => playerLink(row.player, row) },
  { title: t("matches.rating"), class: "number", cell: (row) => h("b", {}, describeRating(row)) },
  { title: t("matches.matches"), class: "number", cell: (row) => row.games },
];

/** @param {RatingRanking} ranking @param {(place: {offset: number}) => void} load */
export function ratingRanking({ rows, you, offset, total }, load) {
  if (!total && !you) {
    const seek = linkButton(t("matches.title"), address("races"), "primary");
    return empty(t("matches.no_ratings"), t("matches.no_ratings_advice"), seek);
  }
  /** @param {RatingRow} row */
  const isOwn = (row) => row.player === you?.player;
  const shown = you && !rows.some(isOwn) ? [...rows, you] : rows;
  shown.sort((a, b) => (a.rank ?? total + 1) - (b.rank ?? total + 1));
  return h(
    "div",
    { class: "card" },
    table(t("rankings.ranking"), COLUMNS, shown, isOwn),
    (total > PAGE_ROWS || offset > 0) &&
      pager({ offset, total, size: PAGE_ROWS }, (to) => load({ offset: to })),
  );
}
