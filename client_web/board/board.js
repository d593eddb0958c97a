import { Emitter } from "../lib/emitter.js";
import { neighbours } from "../lib/rules.js";
import { t } from "../lib/words.js";
import { h } from "../ui/dom.js";
import { describeCell } from "./words.js";

/**
 * @typedef {object} Mark Something drawn over a cell.
 * @property {number} x
 * @property {number} y
 * @property {"safe" | "mine" | "focus" | "last" | "tint"} [tone] A ring, or for `tint` a wash.
 * @property {string} [color] Any CSS colour, in place of the tone's own.
 * @property {string} [label] Up to three characters.
 * @property {string} [says] What a screen reader adds to the cell's name.
 */

const VAST_CELLS = 2000;

/** @param {string[]} characters */
export function countOpen(characters) {
  return characters.reduce((count, it) => count + Number(it >= "0" && it <= "8"), 0);
}

/**
 * The one drawing of a board. It knows no rules and no server, and touches only cells that change.
 * A cell is known by its index in reading order.
 *
 * A `picture` is as wide as its container and is one image to a screen reader. Any other board is
 * an ARIA grid, and goes in a `Stage`.
 */
export class Board {
  width = 0;
  height = 0;
  /** The character of each cell. @type {string[]} */
  characters = [];
  /** The cell that is the grid's one tab stop. */
  cursor = 0;
  /** @type {HTMLElement[]} */
  cells = [];
  /** Tells of each cell that shows a new character. @type {Emitter<number>} */
  changed = new Emitter();

  #picture;
  #turned = false;
  /** @type {Map<EventTarget | null, number>} */
  #indices = new Map();
  /** @type {Map<string, Set<number>>} */
  #pressed = new Map();
  /** @type {Map<string, {index: number, element: HTMLElement}[]>} */
  #marks = new Map();

  /** @param {{label: string, picture?: boolean, rows?: string[]}} options */
  constructor({ label, picture = false, rows }) {
    this.#picture = picture;
    this.element = h("div", {
      class: picture ? "board picture" : "board",
      role: picture ? "img" : "grid",
      "aria-label": label,
    });
    if (rows) this.show(rows);
  }

  /** Whether rows run down the screen. Cells are then named by the row and column that are seen. */
  get turned() {
    return this.#turned;
  }

  set turned(turned) {
    if (turned === this.#turned) return;
    this.#turned = turned;
    this.element.classList.toggle("turned", turned);
    for (const index of this.cells.keys()) this.#name(index);
  }

  /** Draws a whole position, of any size. @param {string[]} rows */
  show(rows) {
    this.resize(rows[0].length, rows.length);
    for (const [index, character] of [...rows.join("")].entries()) this.set(index, character);
  }

  /** Draws some cells, as the server lists them. @param {[number, number, string][]} cells */
  patch(cells) {
    for (const [x, y, character] of cells) this.set(this.index(x, y), character);
  }

  /** @param {number} index @param {string} character */
  set(index, character) {
    if (this.characters[index] === character) return;
    this.characters[index] = character;
    this.cells[index].setAttribute("data-cell", character);
    this.#name(index);
    this.changed.emit(index);
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    if (width === this.width && height === this.height) return;
    const focused = this.element.contains(document.activeElement);
    this.width = width;
    this.height = height;
    this.characters = [];
    this.#pressed.clear();
    this.#marks.clear();
    const blank = h("div", { role: !this.#picture && "gridcell", class: "cell" });
    this.cells = Array.from(
      { length: width * height },
      () => /** @type {HTMLElement} */ (blank.cloneNode()),
    );
    this.#indices = new Map(this.cells.map((cell, index) => [cell, index]));
    for (const index of this.cells.keys()) this.set(index, "#");
    const rows = Array.from({ length: height }, (_, y) => {
      const cells = this.cells.slice(y * width, (y + 1) * width);
      return h("div", { role: !this.#picture && "row", class: "line" }, cells);
    });
    this.element.style.setProperty("--columns", String(width));
    this.element.style.setProperty("--rows", String(height));
    this.element.classList.toggle("vast", this.cells.length > VAST_CELLS);
    this.element.replaceChildren(...rows);
    if (!this.#picture) this.moveCursor(this.index(width >> 1, height >> 1), focused);
    this.element.dispatchEvent(new Event("reshape"));
  }

  /**
   * Replaces the cells that one cause holds down. A cell rises when no cause holds it.
   * @param {string} cause @param {Iterable<number>} indices
   */
  press(cause, indices) {
    const before = this.#pressed.get(cause) ?? [];
    const now = new Set([...indices].filter((index) => this.characters[index] === "#"));
    this.#pressed.set(cause, now);
    const causes = [...this.#pressed.values()];
    for (const index of [...before, ...now]) {
      const held = causes.some((cells) => cells.has(index));
      this.cells[index].classList.toggle("pressed", held);
    }
  }

  /** Replaces the marks of one layer. Layers do not disturb each other. @param {string} layer @param {Mark[]} marks */
  mark(layer, marks) {
    const before = this.#marks.get(layer) ?? [];
    for (const { element } of before) element.remove();
    const now = marks.map(({ x, y, tone = "focus", color, label, says }) => {
      const index = this.index(x, y);
      const element = h("i", { class: `mark ${tone}`, "data-label": label, "data-says": says });
      if (color) element.style.setProperty("--mark", color);
      this.cells[index].append(element);
      return { index, element };
    });
    this.#marks.set(layer, now);
    for (const { index } of [...before, ...now]) {
      this.cells[index].classList.toggle("marked", this.cells[index].childElementCount > 0);
      this.#name(index);
    }
  }

  clearMarks() {
    for (const layer of this.#marks.keys()) this.mark(layer, []);
  }

  /** @param {number} index */
  moveCursor(index, focus = true) {
    const [from, to] = [this.cells[this.cursor], this.cells[index]];
    this.cursor = index;
    if (to.tabIndex !== 0) to.tabIndex = 0;
    if (focus) to.focus({ preventScroll: true });
    if (from !== to) from?.removeAttribute("tabindex");
  }

  /** @param {number} x @param {number} y */
  index(x, y) {
    return y * this.width + x;
  }

  /** @param {number} index @returns {[x: number, y: number]} */
  point(index) {
    return [index % this.width, Math.floor(index / this.width)];
  }

  /** Which cell an element is, if any. @param {EventTarget | null} element */
  indexOf(element) {
    return this.#indices.get(element);
  }

  /** @param {number} index */
  isOpen(index) {
    return /\d/.test(this.characters[index]);
  }

  /** @param {number} index */
  neighbours(index) {
    return neighbours(this, index);
  }

  /** @param {number} index */
  #name(index) {
    if (this.#picture) return;
    const cell = this.cells[index];
    let name = describeCell(this.characters[index], ...this.point(index), this.#turned);
    for (let mark = cell.firstElementChild; mark; mark = mark.nextElementSibling) {
      if (mark.hasAttribute("data-says")) {
        name = t("board.marked", { cell: name, mark: mark.getAttribute("data-says") ?? "" });
      }
    }
    cell.setAttribute("aria-label", name);
  }
}
