import { Stored } from "../lib/storage.js";

export const CELL_SIZES_PX = [16, 24, 32];

/** How this browser's player likes a board and its buttons. */
export const preferences = new Stored("controls", {
  /** 0 fits the board to the window. */
  cellPx: 0,
  leftChords: /** @type {boolean} */ (true),
  swapButtons: /** @type {boolean} */ (false),
  noFlags: /** @type {boolean} */ (false),
  spaceRestarts: /** @type {boolean} */ (false),
  middleRestarts: /** @type {boolean} */ (false),
});

/** The chosen size of a cell, or undefined to fit the window. */
export function chosenCellPx() {
  const { cellPx } = preferences.read();
  return CELL_SIZES_PX.find((size) => size === cellPx);
}
