/** @import { Board } from "../board/board.js" */
/** @import { Change, GameSession } from "./session.js" */
import { lastMove } from "../board/marks.js";

/**
 * Keeps a board of any size showing a session's game.
 * @param {GameSession} session @param {Board} board @param {AbortSignal} signal
 */
export function bindBoard(session, board, signal) {
  /** @param {Change} change */
  function draw({ cells, update }) {
    const { size, state } = session;
    if (!size) return;
    board.resize(size.width, size.height);
    for (const index of cells ?? board.cells.keys()) board.set(index, session.cell(index));
    const awaited = session.awaited.flatMap(({ action, x, y }) => {
      const index = board.index(x, y);
      if (action === "chord" && board.isOpen(index)) return board.neighbours(index);
      return action === "reveal" ? [index] : [];
    });
    board.press("server", awaited);
    if (state?.rules.shared) {
      const seat = state.players.findIndex(({ id }) => id === update?.player);
      const moved = seat >= 0 && update?.status !== "paused" && update?.last;
      if (moved) board.mark(`seat ${seat}`, [lastMove(moved, state, seat)]);
    } else {
      board.mark("last", state?.last && !session.seated ? [lastMove(state.last)] : []);
    }
  }
  session.changed.on(draw, signal);
  draw({});
}
