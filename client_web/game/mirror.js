/** @import { Board } from "../board/board.js" */
/** @import { Change, GameSession } from "./session.js" */

/**
 * Keeps a board of any size showing a session's game.
 * @param {GameSession} session @param {Board} board @param {AbortSignal} signal
 */
export function mirror(session, board, signal) {
  /** @param {Change} change */
  function draw({ cells }) {
    const { size, state } = session;
    if (!size) return;
    board.resize(size.width, size.height);
    for (const index of cells ?? board.cells.keys()) board.set(index, session.cell(index));
    const awaited = session.pending.flatMap(({ action, x, y }) => {
      const index = board.index(x, y);
      if (action === "chord" && board.isOpen(index)) return board.neighbours(index);
      return action === "reveal" ? [index] : [];
    });
    board.press("server", awaited);
    const last = session.seated ? undefined : state?.last;
    board.mark("last", last ? [{ x: last[0], y: last[1], tone: "last", says: "last move" }] : []);
  }
  session.changed.on(draw, signal);
  draw({});
}
