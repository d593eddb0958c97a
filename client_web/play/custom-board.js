/** @import { Size } from "../game/levels.js" */
import { FIRST_OPENING, isDealable, MAX_SIDE } from "../game/levels.js";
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

  const fields = [field("Width", width), field("Height", height), field("Mines", mines)];
  const content = form(
    submit,
    h("div", { class: "fields" }, fields),
    h("p", { class: "note" }, "Custom games are not ranked."),
    h("button", { class: "button primary" }, "Start"),
  );
  const dialog = openDialog("Custom board", content);
}

/** @param {Size} size */
function explain({ width, height }) {
  if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE)) {
    return `Each side must be a whole number from 1 to ${MAX_SIDE}.`;
  }
  const most = width * height - FIRST_OPENING;
  if (most < 1) return `A board needs at least ${FIRST_OPENING + 1} cells.`;
  return `A ${width} × ${height} board takes from 1 to ${most} mines.`;
}
