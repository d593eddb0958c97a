import { CELL_SIZES_PX, chosenCellPx, preferences } from "../board/preferences.js";
import { t } from "../lib/words.js";
import { h } from "../ui/dom.js";
import { card, segmented, toggle } from "../ui/widgets.js";

export function controlsCard() {
  const pixels = CELL_SIZES_PX.map((size) => [`${size}`, t("players.cell_px", { size })]);
  const sizes = segmented(
    t("players.cell_size"),
    { 0: t("players.cell_fit"), ...Object.fromEntries(pixels) },
    `${chosenCellPx() ?? 0}`,
    (size) => preferences.write({ cellPx: Number(size) }),
  );
  return card(
    t("players.controls"),
    h("div", { class: "field" }, h("span", {}, t("players.cell_size")), sizes),
    option("leftChords", t("players.left_chords")),
    option("swapButtons", t("players.swap_buttons")),
    option("noFlags", t("players.no_flags")),
    option("spaceRestarts", t("players.space_restarts")),
    option("middleRestarts", t("players.middle_restarts")),
  );
}

/** @param {Exclude<keyof ReturnType<typeof preferences.read>, "cellPx">} name @param {string} label */
function option(name, label) {
  return toggle(label, preferences.read()[name], (on) => preferences.write({ [name]: on }));
}
