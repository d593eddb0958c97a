/** @import { Board } from "./board.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Move } from "../protocol.js" */
import { listenToKeyboard } from "./keyboard.js";
import { listenToMouse } from "./mouse.js";
import { listenToTouch } from "./touch.js";

/**
 * @typedef {object} Handlers
 * @property {() => boolean} enabled While false, the board can only be read, panned and zoomed.
 * @property {(action: Move["action"], x: number, y: number) => void} move
 * @property {(text: string) => void} say Speaks to a screen reader.
 */

/** Turns the gestures of mouse, touch and keyboard into moves. */
export class Controls {
  /** Whether a tap on a covered cell flags it. */
  flagMode = false;

  /** @param {Board} board @param {Stage} stage @param {Handlers} handlers @param {AbortSignal} signal */
  constructor(board, stage, handlers, signal) {
    this.board = board;
    this.stage = stage;
    this.handlers = handlers;
    listenToMouse(this, signal);
    listenToTouch(this, signal);
    listenToKeyboard(this, signal);
  }

  /** Reveals a covered cell, or chords an open one. @param {number} index */
  dig(index) {
    this.#move(this.board.isOpen(index) ? "chord" : "reveal", index);
  }

  /** A tap or a left click, which Flag mode turns into a flag. @param {number} index */
  tap(index) {
    if (this.flagMode && !this.board.isOpen(index)) this.flag(index);
    else this.dig(index);
  }

  /** @param {number} index */
  flag(index) {
    this.#move(this.board.characters[index] === "F" ? "unflag" : "flag", index);
  }

  /** @param {number} index */
  chord(index) {
    this.#move("chord", index);
  }

  /** Shows what letting go would open. With no cell, lets everything rise. @param {number} [index] */
  hold(index, chording = false) {
    const { board } = this;
    if (index === undefined || !this.handlers.enabled()) board.press("hand", []);
    else if (chording || board.isOpen(index))
      board.press("hand", [index, ...board.neighbours(index)]);
    else board.press("hand", [index]);
  }

  /** @param {Move["action"]} action @param {number} index */
  #move(action, index) {
    if (index >= this.board.cells.length) return; // The board shrank under a held finger.
    this.board.moveCursor(index);
    if (this.handlers.enabled()) this.handlers.move(action, ...this.board.point(index));
  }
}
