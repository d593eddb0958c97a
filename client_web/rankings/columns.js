/** @import { BestTime } from "../protocol.js" */
/** @import { Column } from "../ui/widgets.js" */

import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { h } from "../ui/dom.js";
import { date, decimal, seconds } from "../ui/format.js";

/** A time that opens its replay, unless the game is unlisted. @param {BestTime} result */
export function replayLink({ game, time_ms }) {
  if (!game) return h("span", {}, seconds(time_ms), " ");
  return h(
    "a",
    { href: address("replay", { game }), title: t("rankings.watch_replay") },
    seconds(time_ms),
  );
}

/** @satisfies {Record<string, Column<BestTime>>} */
export const COLUMNS = {
  time: { title: t("rankings.time"), class: "number", cell: replayLink },
  bbbv: { title: t("game.bbbv"), class: "number roomy", cell: (row) => row.bbbv },
  speed: {
    title: t("game.bbbv_per_second"),
    class: "number",
    cell: ({ bbbv_per_second: speed }) => speed !== undefined && decimal(speed),
  },
  date: { title: t("rankings.date"), class: "number roomy", cell: (row) => date(row.ended_at) },
};
