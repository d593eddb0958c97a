/** @import { Board } from "../board/board.js" */
/** @import { Sample } from "./pointer-path.js" */
import { seatColor } from "../board/marks.js";
import { stylesheet, svg } from "../ui/dom.js";
import { HELD, TOUCH, UNITS } from "./pointer-path.js";

stylesheet(import.meta.resolve("./pointer-layer.css"));

const ARROW = "M0 0v12l3-2.8 2 4.6 2.2-1-2-4.4h4z";

/** Draws one player's pointer over a board, and is out of the page while there is none. */
export class PointerLayer {
  #board;
  #ring = svg("circle", { r: 6 });
  #arrow = svg("path", { class: "arrow", d: ARROW });
  #tip = svg("g", {}, this.#ring, this.#arrow);
  #trail = svg("polyline", { class: "trail" });
  #element = svg("svg", { class: "pointers", "aria-hidden": "true" }, this.#trail, this.#tip);

  /** @param {Board} board @param {number} color */
  constructor(board, color) {
    this.#board = board;
    this.#element.style.color = seatColor(color);
  }

  /** @param {Sample} [pointer] @param {Sample[]} [trail] */
  draw(pointer, trail = []) {
    const { width, height, turned, element } = this.#board;
    if (!pointer && !trail.length) return this.#element.remove();
    if (this.#element.parentNode !== element) element.append(this.#element);
    /** @param {{x: number, y: number}} point */
    const place = ({ x, y }) => (turned ? `${y} ${x}` : `${x} ${y}`);
    this.#element.setAttribute("viewBox", `0 0 ${place({ x: width * UNITS, y: height * UNITS })}`);
    this.#trail.setAttribute("points", trail.map(place).join(" "));
    this.#tip.style.display = pointer ? "" : "none";
    if (!pointer) return;
    this.#tip.setAttribute("transform", `translate(${place(pointer)})`);
    this.#ring.style.display = pointer.buttons & (HELD | TOUCH) ? "" : "none";
    this.#arrow.style.display = pointer.buttons & TOUCH ? "none" : "";
  }
}
