/** @import { Visit } from "../lib/navigation.js" */
/** @import { LevelRecord, PastGame, Profile } from "../protocol.js" */
/** @import { Column } from "../ui/widgets.js" */
import { describeKind, describeLevel } from "../game/levels.js";
import { unrankedNote } from "../game/result.js";
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { racePlaces } from "../races/history.js";
import { fill, h, refill, stylesheet } from "../ui/dom.js";
import { messageOf, percent, seconds } from "../ui/format.js";
import { notify } from "../ui/notices.js";
import { empty } from "../ui/states.js";
import { card, figures, linkButton, page, pager, playerName, table } from "../ui/widgets.js";
import { progressChart } from "./chart.js";
import { COLUMNS, replayLink } from "./columns.js";

await stylesheet(import.meta.resolve("./player.css"));

const CHARTED_GAMES = 200;
const PAGE_ROWS = 20;

/** @type {Column<PastGame>[]} */
const HISTORY = [
  { title: t("game.result"), cell: describeResult },
  COLUMNS.time,
  { ...COLUMNS.speed, class: "number roomy" },
  COLUMNS.date,
];

/** @param {Visit} visit */
export default async function player({ root, params: { player }, signal }) {
  /** @param {number} offset @param {number} limit */
  const read = (offset, limit) =>
    connection.askWithRetry({ type: "profile", player, offset, limit }, "profile", signal);
  const profile = await read(0, CHARTED_GAMES);
  const past = h("div", { class: "stack" });

  /** @param {Profile} profile @param {number} offset */
  function showPast({ history, total }, offset) {
    /** @param {number} to */
    const turn = (to) =>
      read(to, PAGE_ROWS).then(
        (next) => showPast(next, to),
        (error) => signal.aborted || notify(messageOf(error)),
      );
    const games = history.slice(0, PAGE_ROWS).map(onOneClock);
    const places = racePlaces(games, signal);
    const cell = (/** @type {PastGame} */ it) => [describeKind(it), places.get(it.game)];
    const columns = [{ title: t("rankings.game"), cell }, ...HISTORY];
    const rows = table(t("rankings.history"), columns, games);
    refill(past, rows, pager({ offset, total, size: PAGE_ROWS }, turn));
  }
  showPast(profile, 0);

  const played = profile.levels.filter(
    (level) => level.played || level.given_up || level.best.length,
  );
  const own = player === connection.player?.id;
  fill(
    root,
    page(
      playerName(profile.player),
      t("rankings.games_on_record", { count: profile.total }),
      !own &&
        h(
          "div",
          { class: "cluster" },
          linkButton(t("rankings.follow_live"), address("follow", { player })),
        ),
      played.map((level) => record(level, profile.history)),
      profile.total
        ? card(t("rankings.history"), past)
        : empty(t("rankings.no_games"), t("rankings.no_games_advice")),
    ),
  );
}

/**
 * A ranked win keeps its ranked time. Any other game shows the time that its player saw.
 * @param {PastGame} game @returns {PastGame}
 */
function onOneClock(game) {
  const { status, unranked, time_ms, clock_ms, bbbv_per_second: speed } = game;
  if (status === "won" && (!unranked || clock_ms === undefined)) return game;
  // An old loss has only a speed by the other clock.
  if (!clock_ms) return { ...game, bbbv_per_second: undefined };
  return { ...game, time_ms: clock_ms, bbbv_per_second: speed && (speed * time_ms) / clock_ms };
}

/** @param {PastGame} game */
function describeResult(game) {
  if (game.status !== "won") return t("game.lost_at", { percent: percent(game.progress) });
  return [t("rankings.result_won"), game.counted && unrankedNote(game)];
}

/** @param {LevelRecord} level @param {PastGame[]} history */
function record(level, history) {
  const { won, given_up, win_streak, best_win_streak, rank, best } = level;
  const played = level.played + given_up;
  const wins = history.filter(
    (game) =>
      game.status === "won" &&
      game.counted &&
      !game.unranked &&
      game.level === level.level &&
      game.no_guess === level.no_guess,
  );
  const bests = best.map((time) => h("li", {}, replayLink(time)));
  return card(
    describeLevel(level),
    figures({
      [t("rankings.best")]: best[0] && seconds(best[0].time_ms),
      [t("rankings.rank")]: rank,
      [t("rankings.games_won")]: t("rankings.won_of_played", { won, played }),
      [t("rankings.win_rate")]: played ? percent(won / played) : undefined,
      [t("rankings.given_up")]: given_up || undefined,
      [t("rankings.streak")]: win_streak,
      [t("rankings.best_streak")]: best_win_streak,
    }),
    wins.length > 1 && progressChart(wins.toReversed()),
    best.length > 0 &&
      h("div", { class: "bests" }, t("rankings.best_times"), h("ol", { class: "cluster" }, bests)),
  );
}
