/**
 * The rules, for drawing a move before the server answers and for playing without a server.
 * A cell is known by its index in reading order, and shown by the protocol's characters.
 */

/** @import { Move } from "../protocol.js" */

/** @typedef {{width: number, height: number}} Sides */

/**
 * What a move changes, or undefined if it opens a cell whose content is not known.
 * @param {Sides} sides
 * @param {(index: number) => string} shown
 * @param {(index: number) => string | undefined} under A digit, or `*` for a mine.
 * @param {Pick<Move, "action" | "x" | "y">} move
 */
export function changesOf(sides, shown, under, { action, x, y }) {
  const index = y * sides.width + x;
  const character = shown(index);
  /** @type {Map<number, string>} */
  const changes = new Map();
  if (action === "flag") return character === "#" ? changes.set(index, "F") : changes;
  if (action === "unflag") return character === "F" ? changes.set(index, "#") : changes;

  const opening = action === "reveal" ? [index] : neighbours(sides, index);
  const flags = opening.filter((cell) => shown(cell) === "F").length;
  if (action === "chord" && character !== String(flags)) return changes;
  for (const cell of opening) {
    if (shown(cell) !== "#" || changes.has(cell)) continue;
    const content = under(cell);
    if (content === undefined) return undefined;
    changes.set(cell, content === "*" ? "!" : content);
    if (content === "0") opening.push(...neighbours(sides, cell));
  }
  return changes;
}

/**
 * The status and the last picture, if the game is over.
 * @param {string[]} shown @param {string} layout The content of every cell.
 * @returns {{status: "won" | "lost", shown: string[]} | undefined}
 */
export function endingOf(shown, layout) {
  if (shown.includes("!")) {
    const uncovered = shown.map((character, index) => {
      if (layout[index] === "*") return character === "#" ? "*" : character;
      return character === "F" ? "x" : character;
    });
    return { status: "lost", shown: uncovered };
  }
  const won = shown.every(
    (character, index) => layout[index] === "*" || layout[index] === character,
  );
  return won ? { status: "won", shown: [...layout.replaceAll("*", "F")] } : undefined;
}

/**
 * A layout with no mine on or beside the first cell.
 * @param {Sides & {mines: number}} size @param {number} first
 * @param {(count: number) => number} pick Gives a random whole number below `count`.
 */
export function deal(size, first, pick) {
  const clear = [first, ...neighbours(size, first)];
  const free = everyCell(size).filter((cell) => !clear.includes(cell));
  const mines = Array.from({ length: size.mines }, () => free.splice(pick(free.length), 1)[0]);
  return layoutOf(size, new Set(mines));
}

/** @param {Sides} sides @param {Set<number>} mines */
export function layoutOf(sides, mines) {
  /** @param {number} cell */
  const count = (cell) => neighbours(sides, cell).filter((other) => mines.has(other)).length;
  return everyCell(sides)
    .map((cell) => (mines.has(cell) ? "*" : count(cell)))
    .join("");
}

/** A board's 3BV, and the part of it that is done. @param {Sides} sides @param {string} layout @param {string[]} shown */
export function difficulty(sides, layout, shown) {
  const seen = new Set();
  let [bbbv, cleared] = [0, 0];
  for (const first of everyCell(sides)) {
    /** @param {number} cell */
    const blanksAround = (cell) => neighbours(sides, cell).filter((it) => layout[it] === "0");
    const borders = layout[first] !== "0" && blanksAround(first).length > 0;
    if (layout[first] === "*" || borders || seen.has(first)) continue;
    const group = new Set([first]);
    for (const cell of group) {
      seen.add(cell);
      for (const blank of blanksAround(cell)) group.add(blank);
    }
    bbbv++;
    if ([...group].every((cell) => shown[cell] === layout[cell])) cleared++;
  }
  return { bbbv, cleared };
}

/** @param {Sides} sides @param {number} index */
export function neighbours({ width, height }, index) {
  const [x, y] = [index % width, Math.floor(index / width)];
  const around = [];
  for (let row = Math.max(0, y - 1); row <= Math.min(height - 1, y + 1); row++) {
    for (let column = Math.max(0, x - 1); column <= Math.min(width - 1, x + 1); column++) {
      if (column !== x || row !== y) around.push(row * width + column);
    }
  }
  return around;
}

/** @param {Sides} sides */
function everyCell({ width, height }) {
  return [...Array(width * height).keys()];
}
