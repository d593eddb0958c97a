/** @import { Board } from "./board.js" */
import { Emitter } from "../lib/emitter.js";
import { Stored } from "../lib/storage.js";
import { h } from "../ui/dom.js";
import { chosenCellPx } from "./preferences.js";

/** A board that would fit only below `leastWhole` is shown in part, at `partial`. */
const CELL_PX = { leastWhole: 10, partial: 18, mostFitted: 46, leastZoomed: 2, mostZoomed: 72 };
/** For a finger, a board that would fit only below `leastWhole` is shown in part, at `partial`. */
const FINGER_PX = { leastWhole: 28, partial: 32 };
/** The board's frame, on both sides together. */
const FRAME_PX = 6;
const byFinger = matchMedia("(pointer: coarse)");

/** Fits a board into the room that CSS gives this element: turning, zooming and panning it. */
export class Stage {
  cellPx = 0;
  /** The player's own size for a cell, in place of the one that fits. */
  chosenPx = chosenCellPx();
  /** Tells when the size of a cell or of the stage may have changed. @type {Emitter} */
  scaled = new Emitter();

  #board;
  #played = false;
  #fittedPx = 0;
  #wholePx = 0;
  /** Unrounded, so that a slow pinch adds up. */
  #zoom = 1;
  #roomPx = 0;
  #coveredPx = 0;

  /** @param {Board} board @param {AbortSignal} signal */
  constructor(board, signal) {
    this.#board = board;
    this.element = h("div", { class: "stage" }, board.element);
    const observer = new ResizeObserver(() => this.#fit());
    observer.observe(this.element, { box: "border-box" });
    signal.addEventListener("abort", () => observer.disconnect());
    board.element.addEventListener("reshape", () => {
      const { factor, chosenPx } = this.#savedZoom.read();
      this.#zoom = chosenPx === (this.chosenPx ?? 0) && factor > 0 ? factor : 1;
      this.#fit();
    });
    this.element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  get showsWhole() {
    return this.cellPx <= this.#wholePx;
  }

  /** A board that is played starts at a size that can be hit. Any other starts whole. @param {boolean} played */
  set played(played) {
    if (played === this.#played) return;
    this.#played = played;
    this.#fit();
  }

  /** Each shape of board has its own zoom, which lapses when the cell size is changed. */
  get #savedZoom() {
    const { width, height } = this.#board;
    return new Stored(`zoom.${width}x${height}`, { factor: 1, chosenPx: 0 });
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    this.element.scrollBy(-dx, -dy);
  }

  /**
   * A board whose rows were all in view rises and shrinks, to keep them above a card.
   * @param {number} coveredPx How much of the stage's foot the card lies over.
   */
  keepAboveCard(coveredPx) {
    if (coveredPx === this.#coveredPx) return;
    this.#coveredPx = coveredPx;
    this.#draw();
    if (coveredPx && this.cellPx * this.#rowsDown <= this.#roomPx) this.pan(0, -this.#roomPx);
  }

  get #rowsDown() {
    return this.#board.turned ? this.#board.width : this.#board.height;
  }

  /** Zooms, keeping one point of the window still. @param {number} factor @param {{x: number, y: number}} [still] */
  zoomBy(factor, still = this.#centre()) {
    if (!this.#fittedPx) return;
    const before = this.#board.element.getBoundingClientRect();
    this.#zoom = this.#limit(this.#zoomedPx * factor) / this.#fittedPx;
    this.#coveredPx = 0; // The player's own zoom goes before the card.
    this.#savedZoom.write({ factor: this.#zoom, chosenPx: this.chosenPx ?? 0 });
    this.#draw();
    const after = this.#board.element.getBoundingClientRect();
    const grown = after.width / before.width;
    this.pan(
      still.x - (after.x + (still.x - before.x) * grown),
      still.y - (after.y + (still.y - before.y) * grown),
    );
  }

  /** Goes between the whole board and a close view. */
  toggleZoom() {
    const far = Math.min(this.#fittedPx, this.#wholePx);
    const close = this.#fittedPx > far ? this.#fittedPx : Math.max(28, far * 1.7);
    this.zoomBy((this.cellPx > far ? far : close) / this.#zoomedPx);
  }

  /** The zoom may have been chosen in a window of another size. */
  get #zoomedPx() {
    const cellPx = this.#limit(this.#fittedPx * this.#zoom);
    if (!this.#coveredPx || Math.round(cellPx) * this.#rowsDown > this.#roomPx) return cellPx;
    const abovePx = Math.floor((this.#roomPx - this.#coveredPx) / this.#rowsDown);
    return Math.min(cellPx, Math.max(abovePx, CELL_PX.leastWhole));
  }

  /** @param {number} cellPx */
  #limit(cellPx) {
    const least = Math.min(this.#fittedPx, Math.max(CELL_PX.leastZoomed, this.#wholePx));
    return clamp(cellPx, least, CELL_PX.mostZoomed);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    this.zoomBy(Math.exp(-clamp(event.deltaY, -20, 20) / 100), event);
  }

  #centre() {
    const { x, y, width, height } = this.element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  }

  #fit() {
    const { width, height } = this.#board;
    const room = this.element.getBoundingClientRect();
    if (!width || !room.width) return;
    const [across, down] = [room.width - FRAME_PX, room.height - FRAME_PX];
    this.#roomPx = down;
    const upright = Math.min(across / width, down / height);
    const turned = Math.min(across / height, down / width);
    const portrait = innerHeight > innerWidth && width > height;
    this.#board.turned = portrait && upright < 24 && turned > upright;
    this.#wholePx = Math.floor(this.#board.turned ? turned : upright);
    const { leastWhole, partial } = this.#played && byFinger.matches ? FINGER_PX : CELL_PX;
    this.#fittedPx =
      this.chosenPx ??
      (this.#wholePx >= leastWhole ? Math.min(this.#wholePx, CELL_PX.mostFitted) : partial);
    this.#draw();
  }

  // Whole pixels keep every line crisp.
  #draw() {
    this.cellPx = Math.round(this.#zoomedPx);
    this.#board.element.style.setProperty("--cell", `${this.cellPx}px`);
    this.scaled.emit();
  }
}

/** @param {number} value @param {number} least @param {number} most */
function clamp(value, least, most) {
  return Math.min(most, Math.max(least, value));
}
