/** @import { RaceRound, RaceState, RoundRow } from "../protocol.js" */
/** @import { Column } from "../ui/widgets.js" */
import { LEVEL_NAMES } from "../game/levels.js";
import { address } from "../lib/addresses.js";
import { language, t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { Refusal } from "../net/refusal.js";
import { fill, h } from "../ui/dom.js";
import { download } from "../ui/download.js";
import { shownName } from "../ui/format.js";
import { failure, loading } from "../ui/states.js";
import { button, card, placeBadge, playerLink, table } from "../ui/widgets.js";
import { csv } from "./csv.js";
import { describeRun } from "./racers.js";

/** @param {string} race @returns {Column<RoundRow>[]} */
const columns = (race) => [
  { title: t("races.place"), cell: ({ place }) => placeBadge(place) },
  { title: t("races.player"), cell: (row) => playerLink(row.player, row), class: "grow" },
  {
    title: t("game.result"),
    cell: (row) => h("a", { href: address("replay", { game: row.game, race }) }, describeRun(row)),
    class: "number",
  },
  { title: t("races.points_title"), cell: ({ points }) => points, class: "number" },
];

/** Every finished round, each read when it is opened. @param {string} race @param {AbortSignal} signal */
export function results(race, signal) {
  /** @param {number} round */
  const read = (round) =>
    connection.askWithRetry({ type: "race_round", race, round }, "race_round", signal);
  const list = h("div", { class: "rounds" });

  async function save() {
    const rounds = [];
    for (let round = 1; round <= list.children.length; round++) {
      rounds.push(...[await read(round).catch(unlessMissing)].flat());
    }
    download(`livemines-race-${race}.csv`, csv(sheet(rounds), language));
  }

  /** @param {number} round */
  function roundDetails(round) {
    const body = h("div");
    async function ontoggle() {
      if (!details.open) return;
      fill(body, loading());
      fill(body, await read(round).then(roundTable, failure));
    }
    const details = h("details", { ontoggle }, h("summary", {}, t("races.round", { round })), body);
    return details;
  }

  const saving = h("div", { class: "cluster" }, button(t("races.download_csv"), save));
  const element = card(t("races.results"), list, saving);
  /** @param {RaceState} state */
  function show({ round, status }) {
    const finished = status === "finished" ? round : round - 1;
    while (list.children.length < finished) list.append(roundDetails(list.children.length + 1));
    element.hidden = finished < 1;
  }
  return { element, show };
}

/** Older servers kept no rounds. @param {unknown} error */
function unlessMissing(error) {
  if (error instanceof Refusal && error.code === "not_found") return [];
  throw error;
}

/** @param {RaceRound} round */
function roundTable({ race, round, level, rows }) {
  const own = (/** @type {RoundRow} */ row) => row.player === connection.player?.id;
  const grid = table(t("races.round", { round }), columns(race), rows, own);
  return h("div", {}, h("p", { class: "note" }, LEVEL_NAMES[level]), grid);
}

/** A row for each racer in each round. The column names are for programs too. @param {RaceRound[]} rounds */
function sheet(rounds) {
  /** @type {Map<string, number>} */
  const totals = new Map();
  const rows = rounds.flatMap((finished) =>
    finished.rows.map((row) => {
      const { place, player, time_ms, progress, points, removed, standing = "" } = row;
      const total = removed ? 0 : (totals.get(player) ?? 0) + points;
      totals.set(player, total);
      const run = [howItEnded(row, finished), time_ms / 1000, progress];
      return [
        finished.round,
        finished.level,
        place,
        shownName(row),
        ...run,
        points,
        total,
        standing,
      ];
    }),
  );
  const titles = "round,level,place,name,result,seconds,progress,points,total,final_place";
  return [titles.split(","), ...rows];
}

/** @param {RoundRow} row @param {RaceRound} round */
function howItEnded({ status, out }, { ended_by_host }) {
  if (status === "won") return "won";
  if (out === "decided" || (out === "time" && ended_by_host)) return "stopped";
  return out ?? "mine";
}
