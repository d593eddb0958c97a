/** @import { Replay } from "../protocol.js" */

const BARS = "▁▂▃▄▅▆▇█";
const PARTS = 10;

/**
 * A bar for each tenth of a game's time. It counts the moves that opened something, and not the
 * cells, which would tell of the board's openings.
 * @param {Pick<Replay, "moves" | "frames" | "time_ms">} replay
 */
export function pacePicture({ moves, frames, time_ms }) {
  const counts = Array(PARTS).fill(0);
  for (const [move, [ms]] of moves.entries()) {
    if (!frames[move].some(([, , character]) => /\d/.test(character))) continue;
    counts[Math.min(PARTS - 1, Math.floor((ms * PARTS) / (time_ms || 1)))] += 1;
  }
  const most = Math.max(1, ...counts);
  return counts.map((count) => BARS[Math.ceil((count * (BARS.length - 1)) / most)]).join("");
}
