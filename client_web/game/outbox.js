/** @import { Move, Update } from "../protocol.js" */

/**
 * @typedef {object} Pending A move that the server has not yet confirmed.
 * @property {Move["action"]} action
 * @property {number} x
 * @property {number} y
 * @property {number} n The number it may have counted under, or 0 if it surely has not counted.
 * @property {number} ref The ref of the request that awaits an answer, or 0.
 * @property {boolean} [drawn] Its effect was shown as it was made.
 * @property {boolean} [held] Made while disconnected, behind a move that only the server can answer.
 * @property {boolean} checking Whether that request is a resend, to learn whether its number went to this move or to another tab's.
 */

/** Below the server's burst, so that a long backlog is not refused wholesale. */
const MOST_IN_FLIGHT = 32;

/** Numbers a player's moves and keeps each until it is known to have counted, exactly once. */
export class Outbox {
  /** @type {Pending[]} */
  moves = [];

  /** @param {Move["action"]} action @param {number} x @param {number} y */
  add(action, x, y, n = 0) {
    /** @type {Pending} */
    const move = { action, x, y, n, ref: 0, checking: false };
    this.moves.push(move);
    return move;
  }

  /**
   * Sends whatever can go now.
   * @param {number} count The player's moves that the server has stored.
   * @param {(move: Pending) => number} send Returns the ref.
   */
  flush(count, send) {
    let next = count + 1;
    let unsure = false;
    for (const move of this.moves.slice(0, MOST_IN_FLIGHT)) {
      if (move.n && move.n <= count) {
        // Its number is taken, by itself or by another tab. Sending it again tells which.
        unsure = true;
        if (!move.checking) move.ref = send(move);
        move.checking = true;
      } else if (move.ref) {
        next = move.n + 1;
      } else if (unsure) {
        return;
      } else {
        move.n = next++;
        move.ref = send(move);
      }
    }
  }

  /** Removes and returns the move that one of the player's updates answers. @param {Update} update */
  confirm({ n, last }) {
    const move = this.moves.find((it) => it.n === n && it.x === last?.[0] && it.y === last[1]);
    this.remove(move);
    return move;
  }

  /** @param {number | undefined} ref */
  sentAs(ref) {
    return this.moves.find((move) => move.ref === ref);
  }

  /** @param {Pending | undefined} move */
  remove(move) {
    this.moves = this.moves.filter((other) => other !== move);
  }

  /** Expects no answer to anything sent so far, so that the next flush sends it all again. */
  resetSent() {
    for (const move of this.moves) Object.assign(move, { ref: 0, checking: false });
  }
}
