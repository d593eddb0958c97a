/** @import { RushRow } from "../protocol.js" */
/** @import { Column } from "../ui/widgets.js" */
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { h } from "../ui/dom.js";
import { loader } from "../ui/loader.js";
import { card, placeBadge, playerLink, segmented, table } from "../ui/widgets.js";

/** @type {Column<RushRow>[]} */
const COLUMNS = [
  { title: t("puzzles.rush.rank"), cell: ({ rank }) => placeBadge(rank) },
  {
    title: t("puzzles.rush.player"),
    class: "grow",
    cell: ({ player }) => playerLink(player.id, player),
  },
  { title: t("puzzles.rush.best"), class: "number", cell: ({ score }) => score },
];

/** @param {AbortSignal} signal */
export function rushRanking(signal) {
  const title = t("puzzles.rush.ranking");
  const list = h("div");
  const load = loader(list, signal);
  /** @param {"day" | "all"} period */
  function show(period) {
    load(async (view) => {
      const request = { type: /** @type {const} */ ("rush_ranking"), period };
      const { rows, you } = await connection.askWithRetry(request, "rush_ranking", view);
      if (!rows.length) return [h("p", { class: "note" }, t("puzzles.rush.nobody"))];
      /** @param {RushRow} row */
      const isOwn = (row) => row.player.id === you?.player.id;
      return [table(title, COLUMNS, you && !rows.some(isOwn) ? [...rows, you] : rows, isOwn)];
    });
  }
  show("day");
  const periods = { day: t("puzzles.rush.today"), all: t("puzzles.rush.all_time") };
  return card(title, segmented(title, periods, "day", show), list);
}
