/** @import { Board } from "./board.js" */
import { h } from "../ui/dom.js";

/** A board that would fit only below `leastWhole` is shown in part, at `partial`. */
const CELL_PX = { leastWhole: 10, partial: 18, mostFitted: 46, leastZoomed: 8, mostZoomed: 72 };
/** The board's frame, on both sides together. */
const FRAME_PX = 6;

/** Fits a board into the room that CSS gives this element: turning, zooming and panning it. */
export class Stage {
  /** Whether rows run down the screen, so that a wide board suits a tall one. */
  turned = false;
  cellPx = 0;

  #board;
  #fittedPx = 0;
  #wholePx = 0;
  /** Unrounded, so that a slow pinch adds up. */
  #zoom = 1;

  /** @param {Board} board @param {AbortSignal} signal */
  constructor(board, signal) {
    this.#board = board;
    this.element = h("div", { class: "stage" }, board.element);
    const observer = new ResizeObserver(() => this.#fit());
    observer.observe(this.element, { box: "border-box" });
    signal.addEventListener("abort", () => observer.disconnect());
    board.element.addEventListener("reshape", () => {
      this.#zoom = 1;
      this.#fit();
    });
    this.element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    this.element.scrollBy(-dx, -dy);
  }

  /** Zooms, keeping one point of the window still. @param {number} factor @param {{x: number, y: number}} [still] */
  zoomBy(factor, still = this.#centre()) {
    const before = this.#board.element.getBoundingClientRect();
    const least = Math.min(this.#fittedPx, Math.max(CELL_PX.leastZoomed, this.#wholePx));
    const wantedPx = clamp(this.#fittedPx * this.#zoom * factor, least, CELL_PX.mostZoomed);
    this.#zoom = wantedPx / this.#fittedPx;
    this.#draw();
    const after = this.#board.element.getBoundingClientRect();
    const grown = after.width / before.width;
    this.pan(
      still.x - (after.x + (still.x - before.x) * grown),
      still.y - (after.y + (still.y - before.y) * grown),
    );
  }

  /** Goes between the fitted size and a close view. */
  toggleZoom() {
    this.zoomBy(
      this.#zoom > 1.05 ? 1 / this.#zoom : Math.max(1.7, 28 / this.#fittedPx) / this.#zoom,
    );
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
    const upright = Math.min(across / width, down / height);
    const turned = Math.min(across / height, down / width);
    const portrait = innerHeight > innerWidth && width > height;
    this.turned = portrait && upright < 24 && turned > upright;
    this.#wholePx = Math.floor(this.turned ? turned : upright);
    const fits = this.#wholePx >= CELL_PX.leastWhole;
    this.#fittedPx = fits ? Math.min(this.#wholePx, CELL_PX.mostFitted) : CELL_PX.partial;
    this.#board.element.classList.toggle("turned", this.turned);
    this.#draw();
  }

  // Whole pixels keep every line crisp.
  #draw() {
    this.cellPx = Math.round(this.#fittedPx * this.#zoom);
    this.#board.element.style.setProperty("--cell", `${this.cellPx}px`);
  }
}

/** @param {number} value @param {number} least @param {number} most */
function clamp(value, least, most) {
  return Math.min(most, Math.max(least, value));
}
