/** @import { Board } from "./board.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Move } from "../protocol.js" */
import { t } from "../lib/words.js";
import { listenToKeyboard } from "./keyboard.js";
import { listenToMouse } from "./mouse.js";
import { preferences } from "./preferences.js";
import { listenToTouch } from "./touch.js";

/**
 * @typedef {object} Handlers
 * @property {() => boolean} enabled While false, the board can only be read, panned and zoomed.
 * @property {() => boolean} standard Whether flags and chords work whatever the player prefers.
 * @property {(action: Move["action"], x: number, y: number) => void} move
 * @property {() => (() => void) | undefined} restarter What starts again, on a screen that can.
 * @property {(holding: boolean) => void} holding Tells when a cell is held down and let go.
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

  /** The preferences that hold on this board. */
  get options() {
    const chosen = preferences.read();
    return this.handlers.standard() ? { ...chosen, leftChords: true, noFlags: false } : chosen;
  }

  /** Reveals a covered cell, or chords an open one. @param {number} index */
  dig(index) {
    if (this.board.isOpen(index)) this.chord(index);
    else this.#move("reveal", index);
  }

  /** A tap, which Flag mode turns into a flag. @param {number} index */
  tap(index) {
    if (this.flagMode && !this.board.isOpen(index)) this.flag(index);
    else this.dig(index);
  }

  /** A left click: a tap, unless the player has turned off its chord. @param {number} index */
  click(index) {
    if (this.board.isOpen(index) && !this.options.leftChords) this.#waste(index);
    else this.tap(index);
  }

  /** No-flag play can still remove a flag, as a teammate may have put it on a safe cell. @param {number} index */
  canFlag(index) {
    return this.board.characters[index] === "F" || !this.options.noFlags;
  }

  /** @param {number} index */
  flag(index) {
    if (!this.canFlag(index)) return this.handlers.say(t("board.no_flags_on"));
    this.#move(this.board.characters[index] === "F" ? "unflag" : "flag", index);
  }

  /** @param {number} index */
  chord(index) {
    if (!this.options.noFlags) this.#move("chord", index);
    else if (this.board.isOpen(index)) this.#waste(index);
  }

  /** Shows what letting go would open. With no cell, lets everything rise. @param {number} [index] */
  hold(index, chording = index !== undefined && this.board.isOpen(index)) {
    const { board, handlers } = this;
    const held = index !== undefined && handlers.enabled();
    const around = held && chording && !this.options.noFlags ? board.neighbours(index) : [];
    board.press("hand", held ? [index, ...around] : []);
    handlers.holding(held);
  }

  /** Closes any open menu, and says if there was one. A press that closes a menu is not a move. */
  closeMenu() {
    // Older browsers have no popovers, and throw on the selector.
    const menu = "popover" in document.body && document.querySelector(":popover-open");
    if (menu instanceof HTMLElement) menu.hidePopover();
    return Boolean(menu);
  }

  /** Revealing an open cell changes nothing, but counts as a click. @param {number} index */
  #waste(index) {
    this.#move("reveal", index);
  }

  /** @param {Move["action"]} action @param {number} index */
  #move(action, index) {
    if (index >= this.board.cells.length) return; // There is no board yet.
    this.board.moveCursor(index);
    if (this.handlers.enabled()) this.handlers.move(action, ...this.board.point(index));
  }
}
