/** @import { Visit } from "../lib/navigation.js" */
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { fill, h } from "../ui/dom.js";
import { linkButton, page } from "../ui/widgets.js";
import { replayGrid } from "./grid.js";

const MOST_GAMES = 12;

/** @param {Visit} visit */
export default async function sideBySide({ root, params, query, signal }) {
  const { parts, refusal } = await replayGrid(params.games.split(",").slice(0, MOST_GAMES), signal);
  const race = query.get("race");
  const back = race && linkButton(t("replays.back_to_race"), address("race", { race }));
  fill(
    root,
    page(
      t("replays.side_by_side"),
      refusal ? t("replays.some_missing", { reason: refusal.message }) : t("replays.pick_a_board"),
      back && h("div", { class: "cluster" }, back),
      parts,
    ),
  );
}
