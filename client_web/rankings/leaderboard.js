/** One page of a ranking of solo games. */

/** @import { GetLeaderboard, Leaderboard, Row } from "../protocol.js" */
/** @import { Column } from "../ui/widgets.js" */
import { sortOf } from "../game/levels.js";
import { t } from "../lib/words.js";
import { reportButton } from "../players/report.js";
import { h } from "../ui/dom.js";
import { date, seconds } from "../ui/format.js";
import { dailyLink, empty, playLink } from "../ui/states.js";
import { button, card, pager, placeBadge, playerLink, table } from "../ui/widgets.js";
import { COLUMNS, replayLink } from "./columns.js";
import { MEASURES } from "./measures.js";

export const PAGE_ROWS = 50;

/** @type {Column<Row>[]} */
const SUMS = [
  { title: t("rankings.total"), class: "number", cell: (row) => h("b", {}, seconds(row.time_ms)) },
  ...[
    t("rankings.beginner_short"),
    t("rankings.intermediate_short"),
    t("rankings.expert_short"),
  ].map((title, at) => ({
    title,
    class: "number roomy",
    cell: (/** @type {Row} */ { parts }) => parts && replayLink(parts[at]),
  })),
];

/** @param {Leaderboard} ranking @param {(place: Pick<GetLeaderboard, "offset" | "around_me">) => void} load */
export function leaderboard(ranking, load) {
  const { by, level, period, rows, you, best, offset, total } = ranking;
  if (!total) return invitation(ranking);
  /** @param {Row} row */
  const isOwn = (row) => row.player === you?.player;
  const apart = you && !rows.some(isOwn);
  const shown = apart ? [...rows, you].sort((a, b) => a.rank - b.rank) : rows;
  const paging = pager({ offset, total, size: PAGE_ROWS }, (to) => load({ offset: to }));
  if (apart) paging.append(button(t("rankings.around_me"), () => load({ around_me: true })));
  // The daily board's 3BV would be a spoiler, so the server leaves it out.
  const times = period === "daily" ? [COLUMNS.time, COLUMNS.date] : Object.values(COLUMNS);
  /** @type {Column<Row>[]} */
  const columns = [
    { title: t("rankings.rank"), cell: ({ rank }) => placeBadge(rank) },
    { title: t("rankings.player"), class: "grow", cell: (row) => who(row, ranking) },
    ...(level === "combined" ? SUMS : (valueColumns(by) ?? times)),
  ];
  const own = t("rankings.own_bests");
  return [
    h(
      "div",
      { class: "card" },
      table(t("rankings.ranking"), columns, shown, isOwn),
      (total > PAGE_ROWS || offset > 0) && paging,
    ),
    by === "time" && best.length > 0 && level !== "combined" && card(own, table(own, times, best)),
  ];
}

/** @param {string} by @returns {Column<Row>[] | undefined} */
function valueColumns(by) {
  const { name, format, ofOneWin } = MEASURES[by];
  if (!format) return undefined;
  const title = by === "speed" ? COLUMNS.speed.title : name;
  return [
    { title, class: "number", cell: ({ value }) => h("b", {}, format(value)) },
    ...(ofOneWin ? [COLUMNS.time, COLUMNS.bbbv] : []),
    COLUMNS.date,
  ];
}

/** The name, and under it what a phone has no columns for. @param {Row} row @param {Leaderboard} ranking */
function who(row, { by }) {
  const { player, game, bbbv, ended_at, parts } = row;
  const { ofOneWin } = MEASURES[by];
  const day = date(ended_at);
  const print = ofOneWin && bbbv ? t("rankings.small_print", { bbbv, date: day }) : day;
  return [
    playerLink(player, row),
    h("p", { class: "note cramped parts" }, parts ? parts.map(replayLink) : print),
    // Any other win is reported from its replay.
    ofOneWin &&
      !game &&
      !parts &&
      h(
        "p",
        { class: "note", "data-key": player },
        t("ranks.unlisted"),
        " ",
        reportButton("result", player, ended_at),
      ),
  ];
}

/** In place of an empty ranking. @param {Leaderboard} ranking */
function invitation(ranking) {
  const { by, level, period, bots } = ranking;
  const title = by === "time" ? t("rankings.no_times") : t("matches.no_ratings");
  if (bots && level !== "combined" && period !== "daily") {
    const sort = ranking.no_guess ? ` --${sortOf(ranking)}` : "";
    const command = `livemines bot ${location.origin} --level ${level}${sort}`;
    return empty(title, t("ranks.bots_advice"), h("code", { class: "typed" }, command));
  }
  const advice = level === "combined" ? t("rankings.empty_combined") : t("rankings.empty_level");
  const way = period === "daily" ? dailyLink() : playLink({ level, mode: sortOf(ranking) });
  return empty(title, advice, way);
}
