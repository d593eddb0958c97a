/** The ranking by quick-match rating, which is the second half of Ranks. */
/** @import { Visit } from "../lib/navigation.js" */
/** @import { GetRatingRanking, RatingRanking, RatingRow } from "../protocol.js" */
/** @import { Column } from "../ui/widgets.js" */
import { address } from "../lib/addresses.js";
import { navigate, rememberQuery } from "../lib/navigation.js";
import { t } from "../lib/words.js";
import { preferences } from "../matches/preferences.js";
import { describeRating } from "../matches/rating-format.js";
import { connection } from "../net/connection.js";
import { fill, h } from "../ui/dom.js";
import { loader } from "../ui/loader.js";
import { empty, loading } from "../ui/states.js";
import {
  linkButton,
  page,
  pager,
  placeBadge,
  playerLink,
  segmented,
  table,
} from "../ui/widgets.js";
import { countIn, filterControls, LEVEL, PLAYERS } from "./filters.js";

const PAGE_ROWS = 50;

/** @type {Column<RatingRow>[]} */
const COLUMNS = [
  { title: t("rankings.rank"), cell: ({ rank }) => placeBadge(rank) },
  { title: t("rankings.player"), class: "grow", cell: (row) => playerLink(row.player, row) },
  { title: t("matches.rating"), class: "number", cell: (row) => h("b", {}, describeRating(row)) },
  { title: t("matches.matches"), class: "number", cell: (row) => row.games },
];

/** Switches between the two halves. @param {"time" | "rating"} shown */
export function rankedBy(shown) {
  const options = { time: t("matches.times"), rating: t("matches.ratings") };
  return segmented(t("matches.ranked_by"), options, shown, (by) => {
    if (by !== shown) navigate(address("ranks", by === "rating" ? { by } : {}));
  });
}

/** @param {Visit} visit */
export function ratingRanking({ root, query, signal }) {
  const body = h("div", { class: "stack" }, loading());
  const show = loader(body, signal);
  const { level } = preferences.read();
  const filters = { level: LEVEL, who: PLAYERS };
  const { chosen, controls } = filterControls(filters, query, () => load(0), { level });

  /** @param {number} offset */
  function load(offset) {
    rememberQuery({ by: "rating", ...chosen, offset });
    const request = /** @type {GetRatingRanking} */ ({
      type: "rating_ranking",
      level: chosen.level,
      bots: chosen.who === "bots",
      offset,
      limit: PAGE_ROWS,
    });
    show(async (view) => [
      standings(await connection.askWithRetry(request, "rating_ranking", view), load),
    ]);
  }

  const choices = h("div", { class: "cluster" }, rankedBy("rating"), controls);
  fill(root, page(t("rankings.title"), t("matches.ranking_lead"), choices, body));
  load(countIn(query, "offset"));
}

/** @param {RatingRanking} ranking @param {(offset: number) => void} turn */
function standings({ rows, you, offset, total }, turn) {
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
    total > 0 && pager({ offset, total, size: PAGE_ROWS }, turn),
  );
}
