import { motionAllowed } from "../ui/motion.js";

const TIMING = { duration: 600, easing: "ease-in-out" };

/** Redraws a list, and slides each row from where it was. @param {Element} list @param {() => void} redraw */
export function slideRows(list, redraw) {
  if (!motionAllowed()) return redraw();
  const rows = /** @type {HTMLElement[]} */ ([...list.children]);
  const before = rows.map((row) => [row.offsetLeft, row.offsetTop, row.offsetHeight]);
  redraw();
  const moves = rows.map((row, i) => [before[i][0] - row.offsetLeft, before[i][1] - row.offsetTop]);
  for (const [i, [x, y]] of moves.entries()) {
    if (!(x || y) || !before[i][2] || !rows[i].isConnected) continue;
    rows[i].animate({ translate: [`${x}px ${y}px`, "0 0"] }, { ...TIMING, composite: "add" });
  }
}
