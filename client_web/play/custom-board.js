/** @import { Size } from "../game/levels.js" */
import { FIRST_OPENING, isDealable, MAX_SIDE } from "../game/levels.js";
import { t } from "../lib/words.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field, form } from "../ui/widgets.js";

/** Asks for a custom board's size. @param {Size} last @param {(size: Size) => void} accept */
export function askForSize(last, accept) {
  const [width, height, mines] = [last.width, last.height, last.mines].map((value) =>
    h("input", { type: "number", inputmode: "numeric", min: 1, value }),
  );

  function submit() {
    const size = { width: +width.value, height: +height.value, mines: +mines.value };
    if (!isDealable(size)) throw new Error(explain(size));
    dialog.close();
    accept(size);
  }

  const fields = [
    field(t("play.width"), width),
    field(t("play.height"), height),
    field(t("play.mines"), mines),
  ];
  const content = form(
    submit,
    h("div", { class: "fields" }, fields),
    h("p", { class: "note" }, t("play.custom_unranked")),
    h("button", { class: "button primary" }, t("play.start")),
  );
  const dialog = openDialog(t("play.custom_board"), content);
}

/** @param {Size} size */
function explain({ width, height }) {
  if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE)) {
    return t("play.bad_side", { most: MAX_SIDE });
  }
  const most = width * height - FIRST_OPENING;
  if (most < 1) return t("play.too_few_cells", { least: FIRST_OPENING + 1 });
  return t("play.bad_mines", { width, height, count: most });
}
