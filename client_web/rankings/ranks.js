/** @import { Visit } from "../lib/navigation.js" */
/** @import { GetLeaderboard, Leaderboard, Row } from "../protocol.js" */
/** @import { Column } from "../ui/widgets.js" */
import { flagsOf, isRanked, LEVEL_NAMES, sortOf } from "../game/levels.js";
import { AbortSequence } from "../lib/abort-sequence.js";
import { address } from "../lib/addresses.js";
import { rememberQuery } from "../lib/navigation.js";
import { Stored } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { follow } from "../net/follow.js";
import { fill, h, refill } from "../ui/dom.js";
import { date, seconds } from "../ui/format.js";
import { dailyLink, empty, failure, loading } from "../ui/states.js";
import {
  button,
  card,
  linkButton,
  page,
  pager,
  placeBadge,
  playerLink,
  table,
} from "../ui/widgets.js";
import { COLUMNS, replayLink } from "./columns.js";
import { BOARDS, countIn, filterControls, PLAYERS } from "./filters.js";
import { rankedBy, ratingRanking } from "./ratings.js";

const PAGE_ROWS = 50;
const lastPlayed = new Stored("game", { level: "", noGuess: false, hard: false });

/** Each filter's label and options. Its name and chosen option go in the address. */
const FILTERS = {
  level: { label: t("game.level"), options: { ...LEVEL_NAMES, combined: t("rankings.combined") } },
  period: {
    label: t("rankings.period"),
    options: {
      all: t("rankings.all_time"),
      week: t("rankings.this_week"),
      today: t("rankings.today"),
      daily: t("rankings.daily_board"),
    },
  },
  mode: BOARDS,
  flags: {
    label: t("rankings.flags"),
    options: { any: t("rankings.any_style"), none: t("rankings.no_flags") },
  },
  who: PLAYERS,
};

/** @type {Column<Row>[]} */
const WHO = [
  { title: t("rankings.rank"), cell: ({ rank }) => placeBadge(rank) },
  {
    title: t("rankings.player"),
    class: "grow",
    cell: (row) => [playerLink(row.player, row), smallPrint(row)],
  },
];

/** What a phone has no columns for. @param {Row} row */
function smallPrint({ bbbv, ended_at, parts }) {
  if (parts) return h("p", { class: "note cramped parts" }, parts.map(replayLink));
  return h(
    "p",
    { class: "note cramped" },
    bbbv ? t("rankings.small_print", { bbbv, date: date(ended_at) }) : date(ended_at),
  );
}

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

/** @param {Visit} visit */
export default function ranks(visit) {
  const { root, query, signal } = visit;
  if (query.get("by") === "rating") return ratingRanking(visit);
  function changed() {
    fill(body, loading());
    load({});
  }
  const defaults = query.size ? { level: "intermediate" } : usualRanking();
  const { chosen, controls } = filterControls(FILTERS, query, changed, defaults);
  const body = h("div", { class: "stack" }, loading());
  const winners = h("a", {}, t("rankings.past_winners"));
  const views = new AbortSequence(signal);

  /** @param {Pick<GetLeaderboard, "offset" | "around_me">} place */
  function load(place) {
    const view = views.next();
    const { offset, around_me } = place;
    rememberQuery({ ...chosen, offset, around: around_me ? "me" : undefined });
    const { level, mode, period } = chosen;
    winners.href = address("winners", { level, mode, span: period === "today" ? "day" : period });
    controls[2].hidden = chosen.period === "daily";
    const request = { ...requestFor(chosen), ...place };
    follow(
      request,
      "leaderboard",
      (reply) => refill(body, standings(reply, chosen.mode, load)),
      view,
    ).catch((error) => view.aborted || fill(body, failure(error)));
  }

  const lead = [t("rankings.lead"), " ", winners];
  fill(
    root,
    page(
      t("rankings.title"),
      lead,
      h("div", { class: "cluster" }, rankedBy("time"), controls),
      body,
    ),
  );
  load({ offset: countIn(query, "offset"), around_me: query.has("around") });
}

/** The ranking of the kind of game that this browser last played. */
function usualRanking() {
  const { level, noGuess, hard } = lastPlayed.read();
  return {
    level: isRanked(level) ? level : "intermediate",
    mode: sortOf({ no_guess: noGuess, hard }),
  };
}

/** @param {Record<string, string>} chosen */
function requestFor({ level, period, mode, flags, who }) {
  return /** @type {GetLeaderboard} */ ({
    type: "leaderboard",
    level,
    period,
    ...flagsOf(mode),
    no_flag: flags === "none",
    bots: who === "bots",
    limit: PAGE_ROWS,
    follow: true,
  });
}

/** @param {Leaderboard} leaderboard @param {string} mode @param {(place: Pick<GetLeaderboard, "offset" | "around_me">) => void} load */
function standings({ level, period, rows, you, best, offset, total }, mode, load) {
  const combined = level === "combined";
  if (!total) {
    const advice = combined ? t("rankings.empty_combined") : t("rankings.empty_level");
    const href = address("play", combined ? {} : { level, mode });
    const way = period === "daily" ? dailyLink() : linkButton(t("ui.play_a_game"), href, "primary");
    return empty(t("rankings.no_times"), advice, way);
  }
  /** @param {Row} row */
  const isOwn = (row) => row.player === you?.player;
  const apart = you && !rows.some(isOwn);
  const shown = apart ? [...rows, you].sort((a, b) => a.rank - b.rank) : rows;
  const paging = pager({ offset, total, size: PAGE_ROWS }, (to) => load({ offset: to }));
  if (apart) paging.append(button(t("rankings.around_me"), () => load({ around_me: true })));
  // The daily board's 3BV would be a spoiler, so the server leaves it out.
  const times = period === "daily" ? [COLUMNS.time, COLUMNS.date] : Object.values(COLUMNS);
  const columns = [...WHO, ...(combined ? SUMS : times)];
  const own = t("rankings.own_bests");
  return [
    h("div", { class: "card" }, table(t("rankings.ranking"), columns, shown, isOwn), paging),
    best.length > 0 && !combined && card(own, table(own, times, best)),
  ];
}
