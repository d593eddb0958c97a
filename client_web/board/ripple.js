/** @import { Board } from "./board.js" */
import { motionAllowed } from "../ui/motion.js";

/** Each animated cell costs a little in every frame, so a huge opening ripples only at its centre. */
const MOST_CELLS = 200;

/**
 * Tells the styles which cells have just changed, and how far each is from the cause. A cell
 * shows its new character at once: the motion is only behind or around it.
 * @param {Board} board @param {AbortSignal} signal
 */
export function ripple(board, signal) {
  /** @type {number[]} */
  let changed = [];

  board.changed.on((index) => {
    board.cells[index].classList.remove("fresh");
    if (board.characters[index] === "#" || !motionAllowed()) return;
    if (board.characters[index] === "F") plant(index);
    else if (changed.push(index) === 1) queueMicrotask(start);
  }, signal);

  /** A flag is painted first and sways after, since starting its motion would slow that paint. @param {number} index */
  function plant(index) {
    const cell = board.cells[index];
    const sway = () => cell.dataset.cell === "F" && cell.classList.add("fresh");
    requestAnimationFrame(() => setTimeout(sway));
  }

  function start() {
    const cells = changed.filter((index) => (board.characters[index] ?? "#") !== "#");
    changed = [];
    const blast = cells.find((index) => board.characters[index] === "!");
    const own = [board.cursor, ...board.neighbours(board.cursor)].some((it) => cells.includes(it));
    const [x, y] = board.point(blast ?? (own ? board.cursor : cells[cells.length >> 1]));
    const nearestFirst = cells
      .map((index) => {
        const [column, row] = board.point(index);
        return { index, distance: Math.hypot(column - x, row - y) };
      })
      .sort((a, b) => a.distance - b.distance);
    for (const { index, distance } of nearestFirst.slice(0, MOST_CELLS)) {
      board.cells[index].style.setProperty("--distance", distance.toFixed(1));
      board.cells[index].classList.add("fresh");
    }
  }
}
