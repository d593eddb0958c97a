/** @import { Board } from "./board.js" */

/** @type {Record<string, string>} */
const STATES = {
  "#": "covered",
  0: "blank",
  F: "flagged",
  "*": "mine",
  "!": "exploded mine",
  x: "wrong flag",
};

const DIRECTIONS = [
  ["Up left", "Up", "Up right"],
  ["Left", "", "Right"],
  ["Down left", "Down", "Down right"],
];

/** @param {string} character */
export function describeState(character) {
  return STATES[character] ?? character;
}

/** The state comes first, for those who arrow quickly. @param {string} character @param {number} x @param {number} y */
export function describeCell(character, x, y) {
  return `${describeState(character)}, row ${y + 1}, column ${x + 1}`;
}

/** @param {Board} board @param {number} index @param {boolean} turned Directions follow the arrow keys. */
export function describeNeighbours(board, index, turned) {
  const [x, y] = board.point(index);
  const around = board.neighbours(index);
  /** @param {string} character */
  const count = (character) => around.filter((it) => board.characters[it] === character).length;
  const each = around.map((neighbour) => {
    const [column, row] = board.point(neighbour);
    const [across, down] = turned ? [row - y, column - x] : [column - x, row - y];
    return `${DIRECTIONS[down + 1][across + 1]} ${describeState(board.characters[neighbour])}.`;
  });
  return `${count("#")} covered, ${count("F")} flagged. ${each.join(" ")}`;
}
