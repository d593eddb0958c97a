/** @import { Visit } from "../lib/navigation.js" */
/** @import { LevelRecord, PastGame, Profile } from "../protocol.js" */
/** @import { Column } from "../ui/widgets.js" */
import { describeKind, describeLevel } from "../game/levels.js";
import { connection } from "../net/connection.js";
import { fill, h, refill, stylesheet } from "../ui/dom.js";
import { date, messageOf, percent, plural, seconds } from "../ui/format.js";
import { notify } from "../ui/notices.js";
import { empty } from "../ui/states.js";
import { card, figures, linkButton, page, pager, playerName, table } from "../ui/widgets.js";
import { progressChart } from "./chart.js";
import { replayLink } from "./columns.js";

await stylesheet(import.meta.resolve("./player.css"));

const CHARTED_GAMES = 200;
const PAGE_ROWS = 20;

/** @type {Column<PastGame>[]} */
const HISTORY = [
  { title: "Game", cell: describeKind },
  { title: "Result", cell: describeResult },
  { title: "Time", class: "number", cell: replayLink },
  { title: "3BV/s", class: "number roomy", cell: (game) => game.bbbv_per_second?.toFixed(2) },
  { title: "Date", class: "number roomy", cell: (game) => date(game.ended_at) },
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
    const rows = table("History", HISTORY, history.slice(0, PAGE_ROWS));
    refill(past, rows, pager({ offset, total, size: PAGE_ROWS }, turn));
  }
  showPast(profile, 0);

  const played = profile.levels.filter((level) => level.played || level.best.length);
  const own = player === connection.player?.id;
  fill(
    root,
    page(
      playerName(profile.player),
      `${plural(profile.total, "game")} on record.`,
      !own && h("div", { class: "cluster" }, linkButton("Follow live", `/follow/${player}`)),
      played.map((level) => record(level, profile.history)),
      profile.total ? card("History", past) : empty("No games yet", "A game counts once it ends."),
    ),
  );
}

/** @param {PastGame} game */
function describeResult({ status, progress, unranked, mode }) {
  if (status !== "won") return `Lost at ${percent(progress)}`;
  return [
    "Won",
    mode === "solo" && unranked && h("p", { class: "note" }, `Not ranked. ${unranked}`),
  ];
}

/** @param {LevelRecord} level @param {PastGame[]} history */
function record(level, history) {
  const { played, won, streak, best_streak, rank, best } = level;
  const wins = history.filter(
    (game) =>
      game.status === "won" &&
      game.mode === "solo" &&
      !game.unranked &&
      describeLevel(game) === describeLevel(level),
  );
  const bests = best.map((time) => h("li", {}, replayLink(time)));
  return card(
    describeLevel(level),
    figures({
      Best: best[0] && seconds(best[0].time_ms),
      Rank: rank,
      Won: `${won} of ${played}`,
      "Win rate": played ? percent(won / played) : undefined,
      Streak: streak,
      "Best streak": best_streak,
    }),
    wins.length > 1 && progressChart(wins.toReversed()),
    best.length > 0 &&
      h("div", { class: "bests" }, "Best times", h("ol", { class: "cluster" }, bests)),
  );
}
