/** @import { BestTime } from "../protocol.js" */
/** @import { Column } from "../ui/widgets.js" */
import { h } from "../ui/dom.js";
import { date, seconds } from "../ui/format.js";

/** A time that opens its replay. @param {BestTime} result */
export function replayLink({ game, time_ms }) {
  return h("a", { href: `#/replay/${game}`, title: "Watch the replay" }, seconds(time_ms));
}

/** @type {Column<BestTime>[]} */
export const TIME_COLUMNS = [
  { title: "Time", class: "number", cell: replayLink },
  { title: "3BV", class: "number roomy", cell: (row) => row.bbbv },
  { title: "3BV/s", class: "number", cell: (row) => row.bbbv_per_second?.toFixed(2) },
  { title: "Date", class: "number roomy", cell: (row) => date(row.ended_at) },
];
