/** @import { Visit } from "../app/router.js" */
/** @import { BestTime, Leaderboard, Row } from "../protocol.js" */
/** @import { Column } from "../ui/widgets.js" */
import { rememberQuery } from "../app/router.js";
import { isRanked, LEVEL_NAMES } from "../game/levels.js";
import { connection } from "../net/connection.js";
import { fill, h } from "../ui/dom.js";
import { date, seconds } from "../ui/format.js";
import { empty, failure, loading } from "../ui/states.js";
import { card, page, playerName, segmented, table } from "../ui/widgets.js";

/** @type {Column<BestTime>} */
const TIME = {
  title: "Time",
  class: "number",
  cell: ({ game, time_ms }) => h("a", { href: `#/watch/${game}` }, seconds(time_ms)),
};
/** @type {Column<BestTime>} */
const PACE = { title: "3BV/s", class: "number", cell: (row) => row.bbbv_per_second?.toFixed(2) };
/** @type {Column<BestTime>} */
const DATE = { title: "Date", class: "number", cell: (row) => date(row.ended_at) };

/** @type {Column<Row>[]} */
const COLUMNS = [
  { title: "Rank", cell: ({ rank }) => h("span", { class: "place", "data-place": rank }, rank) },
  { title: "Player", class: "grow", cell: playerName },
  TIME,
  { ...PACE, class: "number roomy" },
  { ...DATE, class: "number roomy" },
];

/** @param {Visit} visit */
export default function ranks({ root, query, signal }) {
  const asked = query.get("level");
  let level = isRanked(asked) ? asked : "intermediate";
  let who = query.get("who") === "bots" ? "bots" : "people";
  let latest = 0;
  const body = h("div", { class: "stack" });

  async function load() {
    const turn = ++latest;
    rememberQuery({ level, who });
    fill(body, loading());
    const content = await connection
      .insist({ type: "leaderboard", level, bots: who === "bots" }, "leaderboard", signal)
      .then(standings, (error) => failure(error, load));
    if (turn === latest) fill(body, content);
  }

  const filters = h(
    "div",
    { class: "cluster" },
    segmented("Level", LEVEL_NAMES, level, (chosen) => {
      level = chosen;
      load();
    }),
    segmented("Players", { people: "People", bots: "Bots" }, who, (chosen) => {
      who = chosen;
      load();
    }),
  );
  fill(root, page("Ranks", "Each player’s best time, as the server measured it.", filters, body));
  load();
}

/** @param {Leaderboard} leaderboard */
function standings({ rows, you, best }) {
  if (!rows.length) return empty("No times yet", "The first win at this level takes first place.");
  /** @param {Row} row */
  const isOwn = (row) => row.player === you?.player;
  const shown = you && !rows.some(isOwn) ? [...rows, you] : rows;
  return [
    h("div", { class: "card" }, table("Ranking", COLUMNS, shown, isOwn)),
    best.length > 0 && card("Your best times", table("Your best times", [TIME, PACE, DATE], best)),
  ];
}
