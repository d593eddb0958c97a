/** A week: what to play next, and the table. */
/** @import { ClubStanding, ClubState, ClubWeek } from "../protocol.js" */
/** @import { Column } from "../ui/widgets.js" */
/** @import { OpenClub } from "./club.js" */
import { describeLevel } from "../game/levels.js";
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { h, refill } from "../ui/dom.js";
import { decimal, percent, seconds } from "../ui/format.js";
import { whenChanged } from "../ui/redraw.js";
import {
  badge,
  button,
  card,
  linkButton,
  placeBadge,
  playerName,
  segmented,
  table,
} from "../ui/widgets.js";
import { boardButton } from "./board.js";
import { MOST_BOARDS } from "./choices.js";
import { downloadTable, shareTable } from "./exports.js";
import { turner } from "./turner.js";
import { describeDeadline, describeRun, describeWeek } from "./wording.js";

const MOST_SIDE_BY_SIDE = 12;
const ORDERS = { handicap: t("clubs.with_handicaps"), plain: t("clubs.without_handicaps") };

/** @param {{player: string}} row */
const isOwn = ({ player }) => player === connection.player?.id;

/** @param {OpenClub} open @param {AbortSignal} signal */
export function weekView(open, signal) {
  let plain = false;
  const [top, boards, results] = [h("div"), h("ol", { class: "club-boards" }), h("div")];
  const rules = h("p", { class: "note" }, t("clubs.attempt_rules"));
  const orders = segmented(t("clubs.order"), ORDERS, "handicap", (it) => {
    plain = it === "plain";
    draw();
  });
  const sharing = h(
    "div",
    { class: "cluster" },
    button(t("clubs.share_picture"), () => shareTable(open.state)),
    button(t("clubs.download_csv"), () => downloadTable(open.state)),
  );

  const drawTop = whenChanged((/** @type {[string, string, number, number]} */ view) => {
    const [title, deadline, number, last] = view;
    const turn = (/** @type {number} */ to) => open.turnTo(to === last ? undefined : to);
    refill(top, turner(title, deadline, number, last, turn));
  });
  // Tile by tile, so that another member's result does not take away the button under a press.
  const drawTiles = Array.from({ length: MOST_BOARDS }, () => {
    const item = h("li", { class: "card" });
    boards.append(item);
    return whenChanged((/** @type {Tile | undefined} */ tile) => {
      item.hidden = !tile;
      refill(item, tile && tileParts(tile));
    });
  });
  const drawResults = whenChanged((/** @type {[ClubWeek, boolean]} */ [week, plain]) =>
    refill(results, standings(week, plain)),
  );
  function draw() {
    const { state } = open;
    const { week } = state;
    drawTop([describeWeek(state), describeDeadline(state), week.number, state.this_week]);
    const tiles = tilesOf(state);
    for (const [board, drawTile] of drawTiles.entries()) drawTile(tiles[board]);
    rules.hidden = week.over;
    drawResults([week, plain && week.handicap]);
    sharing.hidden = !week.standings.length;
    orders.hidden = sharing.hidden || !week.handicap;
  }
  open.changed.on(draw, signal);
  draw();
  return [top, rules, boards, card(t("clubs.table"), orders, results, sharing)];
}

/** @typedef {ReturnType<typeof tilesOf>[number]} Tile */

/** @param {ClubState} state */
function tilesOf({ club, week }) {
  const mine = week.standings.find(isOwn)?.runs ?? [];
  const own = week.levels.map((_, board) => mine.find((it) => it.board === board));
  const next = own.findIndex((it) => !it || it.status === "playing");
  return week.levels.map((level, board) => {
    const runs = week.standings.flatMap((it) => it.runs.filter((run) => run.board === board));
    const ended = runs.filter((it) => it.status !== "playing").sort((a, b) => b.points - a.points);
    const games = [own[board], ...ended].flatMap((it) => it?.game ?? []);
    return {
      where: { club, week: week.number, board },
      level: describeLevel({ ...week, level }),
      own: own[board],
      over: week.over,
      next: board === next,
      games: [...new Set(games)].slice(0, MOST_SIDE_BY_SIDE),
    };
  });
}

/** @param {Tile} tile */
function tileParts({ where, level, own, over, next, games }) {
  const playable = !over && (!own || own.status === "playing");
  const watch = games.length > 1 ? t("clubs.side_by_side") : t("game.replay");
  return [
    h(
      "div",
      {},
      h("h3", {}, t("clubs.board", { number: where.board + 1 })),
      h("p", { class: "note" }, level),
      own && h("p", {}, h("b", {}, describeRun(own))),
      own && !playable && h("p", { class: "note" }, t("clubs.point_count", { count: own.points })),
      !own && over && h("p", { class: "note" }, t("clubs.missed")),
    ),
    playable
      ? boardButton(own ? t("clubs.resume") : t("clubs.play"), where, next ? "primary" : "")
      : games.length > 0 && linkButton(watch, address("replays", { games })),
  ];
}

/** @param {ClubWeek} week @param {boolean} plain */
function standings(week, plain) {
  if (!week.standings.length) {
    return h("p", { class: "note" }, week.over ? t("clubs.nobody_played") : t("clubs.nobody_yet"));
  }
  /** @param {ClubStanding} row */
  const placeOf = (row) => (plain ? row.plain_place : row.place);
  /** @param {ClubStanding} row */
  const name = (row) =>
    h("span", { class: "name" }, playerName(row), !row.member && badge(t("clubs.left")));
  /** @type {Column<ClubStanding>[]} */
  const boards = week.levels.map((_, board) => ({
    title: t("clubs.board", { number: board + 1 }),
    class: "number roomy",
    cell({ runs }) {
      const run = runs.find((it) => it.board === board);
      if (!run) return "";
      if (run.status === "won") return seconds(run.time_ms);
      const unfinished = run.status === "playing" ? "…" : "";
      return h(
        "span",
        { class: "note", title: describeRun(run) },
        percent(run.progress),
        unfinished,
      );
    },
  }));
  /** @type {Column<ClubStanding>} */
  const handicap = {
    title: t("clubs.handicap"),
    class: "number",
    cell: (it) => `×${decimal(it.handicap)}`,
  };
  /** @type {Column<ClubStanding>} */
  const played = {
    title: t("clubs.played"),
    class: "number cramped",
    cell: (it) => `${it.runs.length}/${boards.length}`,
  };
  /** @type {Column<ClubStanding>[]} */
  const columns = [
    { title: t("clubs.place"), cell: (it) => placeBadge(placeOf(it)) },
    { title: t("clubs.player"), class: "grow", cell: name },
    ...boards,
    week.handicap && !plain ? handicap : played, // A phone has room for one of them.
    {
      title: t("clubs.points"),
      class: "number",
      cell: (it) => h("b", {}, plain ? it.plain_points : it.points),
    },
  ];
  const rows = [...week.standings].sort((a, b) => placeOf(a) - placeOf(b));
  return [
    table(t("clubs.table"), columns, rows, isOwn),
    h("p", { class: "note" }, t("clubs.scoring")),
    week.handicap && h("p", { class: "note" }, t("clubs.handicaps_explained")),
  ];
}
