/** @import { Board } from "./board.js" */
import { t } from "../lib/words.js";

/** @type {Record<string, string>} */
const STATES = {
  "#": t("board.covered"),
  0: t("board.blank"),
  F: t("board.flagged"),
  "*": t("board.mine"),
  "!": t("board.exploded_mine"),
  x: t("board.wrong_flag"),
};

const DIRECTIONS = [
  [t("board.up_left"), t("board.up"), t("board.up_right")],
  [t("board.left"), "", t("board.right")],
  [t("board.down_left"), t("board.down"), t("board.down_right")],
];

/** @param {string} character */
export function describeState(character) {
  return STATES[character] ?? character;
}

/**
 * The state comes first, for those who arrow quickly. The row and column are those on the screen.
 * @param {string} character @param {number} x @param {number} y @param {boolean} [turned]
 */
export function describeCell(character, x, y, turned = false) {
  const [row, column] = turned ? [x + 1, y + 1] : [y + 1, x + 1];
  return t("board.cell", { state: describeState(character), row, column });
}

/** Directions are those on the screen. @param {Board} board @param {number} index */
export function describeNeighbours(board, index) {
  const [x, y] = board.point(index);
  const around = board.neighbours(index);
  /** @param {string} character */
  const count = (character) => around.filter((it) => board.characters[it] === character).length;
  const each = around.map((neighbour) => {
    const [column, row] = board.point(neighbour);
    const [across, down] = board.turned ? [row - y, column - x] : [column - x, row - y];
    const state = describeState(board.characters[neighbour]);
    return t("board.neighbour", { direction: DIRECTIONS[down + 1][across + 1], state });
  });
  return [t("board.neighbours", { covered: count("#"), flagged: count("F") }), ...each].join(" ");
}
