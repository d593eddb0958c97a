/** @import { Visit } from "../lib/navigation.js" */
/** @import { GetLeaderboard, GetRatingRanking } from "../protocol.js" */
/** @import { Filter } from "./filters.js" */
import { flagsOf, LEVEL_NAMES, RANKED_LEVELS } from "../game/levels.js";
import { AbortSequence } from "../lib/abort-sequence.js";
import { address } from "../lib/addresses.js";
import { rememberQuery } from "../lib/navigation.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { follow } from "../net/follow.js";
import { fill, h, refill, stylesheet } from "../ui/dom.js";
import { failure, loading } from "../ui/states.js";
import { page } from "../ui/widgets.js";
import { BOARDS, countIn, filterControls, usualBoard } from "./filters.js";
import { leaderboard, PAGE_ROWS } from "./leaderboard.js";
import { MEASURES } from "./measures.js";
import { ratingRanking } from "./ratings.js";

stylesheet(import.meta.resolve("./ranks.css"));

/** @satisfies {Record<string, Filter>} */
const FILTERS = {
  by: {
    label: t("matches.ranked_by"),
    options: Object.fromEntries(Object.entries(MEASURES).map(([by, { name }]) => [by, name])),
  },
  level: {
    label: t("game.level"),
    options: { ...LEVEL_NAMES, combined: t("rankings.combined") },
    only: ({ by }) => by !== "time" && RANKED_LEVELS,
  },
  period: {
    label: t("rankings.period"),
    options: {
      all: t("rankings.all_time"),
      week: t("rankings.this_week"),
      today: t("rankings.today"),
      daily: t("rankings.daily_board"),
    },
    only: ({ by }) => by !== "time" && (MEASURES[by].ofOneWin ? ["all", "week", "today"] : ["all"]),
  },
  mode: {
    ...BOARDS,
    only: ({ by, period }) => (by === "rating" || period === "daily") && ["classic"],
  },
  flags: {
    label: t("rankings.flags"),
    options: { any: t("rankings.any_style"), none: t("rankings.no_flags") },
    only: ({ by }) => !MEASURES[by].ofOneWin && ["any"],
  },
  who: {
    label: t("rankings.players"),
    options: { people: t("rankings.people"), bots: t("rankings.bots") },
    only: ({ by }) => by === "win_rate" && ["bots"],
  },
};

/** @param {Visit} visit */
export default function ranks({ root, query, signal }) {
  function changed() {
    fill(body, loading());
    load({});
  }
  const { chosen, controls } = filterControls(FILTERS, query, changed, usualBoard(query));
  const body = h("div", { class: "stack" }, loading());
  const meaning = h("p", { class: "note" });
  const winners = h("a", {}, t("rankings.past_winners"));
  const views = new AbortSequence(signal);

  /** @param {Pick<GetLeaderboard, "offset" | "around_me">} place */
  function load(place) {
    const view = views.next();
    const { by, level, mode, period } = chosen;
    const around = place.around_me ? "me" : undefined;
    rememberQuery({ ...chosen, by: by === "time" ? undefined : by, offset: place.offset, around });
    winners.href = address("winners", { level, mode, span: period === "today" ? "day" : period });
    meaning.textContent = MEASURES[by].meaning;
    (by === "rating" ? showRatings : showLeaderboard)(place, view).catch(
      (error) => view.aborted || fill(body, failure(error)),
    );
  }

  /** @param {Pick<GetLeaderboard, "offset" | "around_me">} place @param {AbortSignal} view */
  function showLeaderboard(place, view) {
    const { by, level, period, mode, flags, who } = chosen;
    const request = /** @type {GetLeaderboard} */ ({
      type: "leaderboard",
      by,
      level,
      period,
      ...flagsOf(mode),
      no_flag: flags === "none",
      bots: who === "bots",
      limit: PAGE_ROWS,
      follow: true,
      ...place,
    });
    return follow(request, "leaderboard", (reply) => refill(body, leaderboard(reply, load)), view);
  }

  /** @param {{offset?: number}} place @param {AbortSignal} view */
  async function showRatings({ offset }, view) {
    const request = /** @type {GetRatingRanking} */ ({
      type: "rating_ranking",
      level: chosen.level,
      bots: chosen.who === "bots",
      offset,
      limit: PAGE_ROWS,
    });
    const ranking = await connection.askWithRetry(request, "rating_ranking", view);
    if (!view.aborted) refill(body, ratingRanking(ranking, load));
  }

  const [by, level, period, mode, flags, who] = controls;
  const choices = h(
    "div",
    { class: "ranks-choices" },
    h("div", { class: "cluster" }, by, level, mode),
    h("div", { class: "cluster narrowing" }, period, flags, who),
  );
  const links = [winners, " · ", h("a", { href: address("rush") }, t("puzzles.rush"))];
  const screen = page(t("rankings.title"), links, choices, body, meaning);
  screen.classList.add("ranks");
  fill(root, screen);
  load({ offset: countIn(query, "offset"), around_me: query.has("around") });
}
