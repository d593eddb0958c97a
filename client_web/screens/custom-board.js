/** @import { Size } from "../game/levels.js" */
import { FIRST_OPENING, isDealable, MAX_SIDE } from "../game/levels.js";
import { h } from "../ui/dom.js";
import { field, openDialog } from "../ui/widgets.js";

/** Asks for a custom board's size. @param {Size} last @param {(size: Size) => void} accept */
export function askForSize(last, accept) {
  const [width, height, mines] = [last.width, last.height, last.mines].map((value) =>
    h("input", { type: "number", inputmode: "numeric", min: 1, value }),
  );
  const problem = h("p", { class: "problem", role: "alert" });

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const size = { width: +width.value, height: +height.value, mines: +mines.value };
    if (isDealable(size)) {
      dialog.close();
      accept(size);
    } else {
      problem.textContent = explain(size);
    }
  }

  const form = h(
    "form",
    { class: "stack", novalidate: true, onsubmit },
    h(
      "div",
      { class: "fields" },
      field("Width", width),
      field("Height", height),
      field("Mines", mines),
    ),
    h("p", { class: "note" }, "Custom games are not ranked."),
    problem,
    h("button", { class: "button primary" }, "Start"),
  );
  const dialog = openDialog("Custom board", form);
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
