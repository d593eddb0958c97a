/** @import { Move } from "../protocol.js" */
/** @import { Child } from "../ui/dom.js" */
import { Board } from "../board/board.js";
import { Controls } from "../board/controls.js";
import { overview } from "../board/overview.js";
import { ripple } from "../board/ripple.js";
import { Stage } from "../board/stage.js";
import { t } from "../lib/words.js";
import { fill, h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { onKeys } from "../ui/shortcuts.js";
import { loading } from "../ui/states.js";
import { tool } from "../ui/widgets.js";
import { Hud } from "./hud.js";
import { showKeys } from "./keys.js";

/**
 * @typedef {object} Mover Whatever takes the moves that are made on the board.
 * @property {boolean} playable
 * @property {boolean} [standardControls] It asks for flags and chords, so no preference turns them off.
 * @property {(action: Move["action"], x: number, y: number) => void} move
 */

/** A board that fills the screen, with places around it for a game, a replay or a drill to fill. */
export class Frame {
  board = new Board({ label: t("board.minefield") });
  /** @type {Mover | undefined} */
  mover;

  /** Left of the board, or above it on a phone. */
  lead = h("div", { class: "lead" });
  /** Under the board. */
  foot = h("div", { class: "status" });
  /** Right of the board, or over the toolbar on a phone. */
  outcome = h("div", { class: "outcome" });
  /** Right of the board, under the outcome. A phone shows it only in a `long` frame. */
  aside = h("div", { class: "aside" });

  /** The cells to keep clear of the outcome. @type {{x: number, y: number}[]} */
  #spotlit = [];
  #toolbar = h("div", { class: "toolbar" });
  #flagSwitch = this.#flagMode();
  #cover = h("div", { class: "cover" }, loading());
  #speech = h("div", { class: "unseen speech", "aria-live": "polite" });

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const { board } = this;
    this.hud = new Hud(signal);
    this.stage = new Stage(board, signal);
    this.controls = new Controls(
      board,
      this.stage,
      {
        enabled: () => this.mover?.playable ?? false,
        standard: () => this.mover?.standardControls ?? false,
        move: (action, x, y) => this.mover?.move(action, x, y),
        restarter: () => this.#restarter(),
        holding: (holding) => this.hud.middle.classList.toggle("holding", holding),
        say: (text) => this.say(text),
      },
      signal,
    );
    const parts = [this.hud.element, this.stage.element, this.#cover, this.foot];
    this.console = h("div", { class: "console" }, parts);
    const dock = h("div", { class: "dock" }, this.outcome, this.#toolbar, this.aside);
    this.element = h("div", { class: "panel" }, this.lead, this.console, dock, this.#speech);
    this.status = "absent";
    const { chosenPx } = this.stage;
    if (chosenPx) this.element.style.setProperty("--chosen-cell", `${chosenPx}px`);

    const keys = tool("keys", t("board.keys"), showKeys);
    keys.classList.add("keys", "roomy");
    fill(this.#toolbar, this.#zoomTool(signal), keys, this.#flagSwitch);
    ripple(board, signal);
    board.element.addEventListener("reshape", () => {
      this.element.style.setProperty("--columns", String(board.width));
      this.element.style.setProperty("--rows", String(board.height));
    });
    const overlay = new ResizeObserver(() => this.#dodgeOutcome());
    overlay.observe(this.outcome);
    signal.addEventListener("abort", () => overlay.disconnect());
    onKeys({ "?": showKeys, t: () => this.say(this.hud.reading) }, signal);
  }

  /** A game's status, which styles the frame. @param {string} status */
  set status(status) {
    if (this.element.dataset.status === status) return;
    this.element.dataset.status = status;
    this.#flagSwitch.hidden = this.controls.options.noFlags;
  }

  /** Shows something in place of the board, until the next status. @param {Child} content */
  cover(content) {
    fill(this.#cover, content);
    this.status = "absent";
  }

  /** @param {HTMLElement[]} tools */
  addTools(...tools) {
    this.#toolbar.prepend(...tools);
  }

  /** Pans some cells into view, if they are not. @param {{x: number, y: number}[]} cells */
  spotlight(cells) {
    this.#spotlit = cells;
    if (cells.length) this.#dodgeOutcome();
  }

  focus() {
    if (this.board.width) this.board.moveCursor(this.board.cursor);
  }

  /** Speaks to a screen reader. A new node each time, so that a repeat is spoken too. @param {string} text */
  say(text) {
    if (text) fill(this.#speech, h("p", {}, text));
  }

  /** A screen that can start again has a button for it in the bar. */
  #restarter() {
    const button = this.hud.middle.querySelector("[aria-keyshortcuts=F2]");
    return button instanceof HTMLElement ? () => button.click() : undefined;
  }

  #dodgeOutcome() {
    const [stage, card] = [this.stage.element, this.outcome].map((it) =>
      it.getBoundingClientRect(),
    );
    const overlaid =
      card.height && card.left < stage.right ? Math.max(0, stage.bottom - card.top) : 0;
    this.stage.element.style.setProperty("--overlaid", `${overlaid}px`);
    // A board in play stays where the finger expects it.
    this.stage.keepAboveCard(this.mover?.playable ? 0 : overlaid);
    for (const { x, y } of this.#spotlit) {
      const cell = this.board.cells[this.board.index(x, y)];
      cell?.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  }

  /** While only part of the board is in view, the button is a map of the whole. @param {AbortSignal} signal */
  #zoomTool(signal) {
    const { board, stage } = this;
    const zoom = tool("zoom", t("board.zoom"), () => stage.toggleZoom());
    zoom.classList.add("zoom");
    zoom.prepend(overview(board, stage, signal));
    stage.scaled.on(() => {
      zoom.title = stage.showsWhole ? t("board.zoom") : t("board.whole");
      setText(zoom.lastChild ?? zoom, zoom.title);
    }, signal);
    return zoom;
  }

  #flagMode() {
    const attributes = { class: "button flag-mode while-playing", role: "switch" };
    const toggle = h(
      "button",
      { ...attributes, "aria-checked": "false", "data-repeats": true },
      icon("flag"),
      t("board.flag_mode"),
    );
    toggle.addEventListener("click", ({ detail: byPointer }) => {
      this.controls.flagMode = !this.controls.flagMode;
      toggle.ariaChecked = String(this.controls.flagMode);
      if (byPointer) this.focus();
    });
    return toggle;
  }
}

/** Says whose board this is, in the lead. @param {Child} title @param {Child[]} details */
export function about(title, ...details) {
  return h("div", { class: "about" }, h("h1", {}, title), ...details);
}
