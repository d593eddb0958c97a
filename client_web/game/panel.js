/** @import { Child } from "../ui/dom.js" */
/** @import { Change, GameSession } from "./session.js" */
import { Board } from "../board/board.js";
import { Controls } from "../board/controls.js";
import { onKeys } from "../board/keyboard.js";
import { Stage } from "../board/stage.js";
import { connection } from "../net/connection.js";
import { fill, h, setText } from "../ui/dom.js";
import { plural, seconds } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { notify, setNotice } from "../ui/notices.js";
import { failure, loading } from "../ui/states.js";
import { copy, linkTo, tool } from "../ui/widgets.js";
import { keepIfBest } from "./bests.js";
import { commentOn } from "./commentary.js";
import { delayMeter, Hud } from "./hud.js";
import { showKeys } from "./keys.js";
import { mirror } from "./mirror.js";
import { resultCard } from "./result.js";
import { sound } from "./sound.js";

/**
 * @typedef {object} Slots What a screen adds to the panel.
 * @property {Child} [lead] Left of the board, or above it on a phone.
 * @property {Child} [middle] Between the counter and the clock.
 * @property {Child} [tools] More `tool` buttons.
 * @property {Child} [aside] Right of the board, under the result. A phone has no room for it.
 * @property {(session: GameSession) => Child} [actions] Buttons for the result card.
 */

/** A game in play, filling the screen: board, counter, clock, controls and result. */
export class GamePanel {
  board = new Board({ label: "Minefield" });
  /** @type {GameSession | undefined} */
  session;

  #hud;
  #actions;
  #showing = new AbortController();
  #speech = h("div", { class: "unseen speech", "aria-live": "polite" });
  #cover = h("div", { class: "cover" }, loading());
  #outcome = h("div", { class: "outcome" });
  #prompt = h("p", { class: "prompt" });
  #watchers = h("span", { class: "watchers" });

  /** @param {AbortSignal} signal @param {Slots} [slots] */
  constructor(signal, { lead, middle, tools, aside, actions } = {}) {
    this.#actions = actions;
    this.#hud = new Hud(middle, signal);
    this.stage = new Stage(this.board, signal);
    this.controls = new Controls(
      this.board,
      this.stage,
      {
        enabled: () => this.session?.playable ?? false,
        move: (action, x, y) => this.session?.move(action, x, y),
        say: (text) => this.say(text),
      },
      signal,
    );
    const status = h("div", { class: "status" }, this.#prompt, this.#watchers, delayMeter(signal));
    this.element = h(
      "div",
      { class: "panel" },
      h("div", { class: "lead" }, lead),
      h("div", { class: "console" }, this.#hud.element, this.stage.element, this.#cover, status),
      h(
        "div",
        { class: "dock" },
        this.#outcome,
        this.#toolbar(tools),
        h("div", { class: "aside" }, aside),
      ),
      this.#speech,
    );
    this.board.element.addEventListener("reshape", () => {
      this.element.style.setProperty("--columns", String(this.board.width));
      this.element.style.setProperty("--rows", String(this.board.height));
    });
    onKeys({ "?": showKeys, t: () => this.#sayStatus() }, signal);
    signal.addEventListener("abort", () => this.#stopShowing());
  }

  /** Shows a game in place of the last, and moves the focus to it. @param {GameSession} session */
  show(session) {
    this.#stopShowing();
    this.#showing = new AbortController();
    const { signal } = this.#showing;
    this.session = session;
    this.board.clearMarks();
    fill(this.#cover, loading());
    mirror(session, this.board, signal);
    let focused = false;
    /** @param {Change} change */
    const draw = (change) => {
      this.#draw(session, change);
      if (focused || !session.size) return;
      focused = true;
      this.focus();
    };
    session.changed.on(draw, signal);
    session.refused.on((refusal) => notify(refusal.message), signal);
    session.failed.on((error) => {
      fill(this.#cover, failure(error));
      this.element.dataset.status = "absent";
    }, signal);
    draw({});
  }

  focus() {
    if (this.board.width) this.board.moveCursor(this.board.cursor);
  }

  /** Speaks to a screen reader. A new node each time, so that a repeat is spoken too. @param {string} text */
  say(text) {
    if (text) fill(this.#speech, h("p", {}, text));
  }

  #stopShowing() {
    this.#showing.abort();
    setNotice("game", "");
  }

  /** @param {GameSession} session @param {Change} change */
  #draw(session, change) {
    const { state, size, watchers } = session;
    const status = size ? (state?.status ?? "ready") : "absent";
    if (this.element.dataset.status !== status) this.element.dataset.status = status;
    this.element.classList.toggle("spectating", !session.seated);
    const readOnly = String(!session.playable);
    if (this.board.element.ariaReadOnly !== readOnly) this.board.element.ariaReadOnly = readOnly;
    this.#hud.show(session.minesLeft, session.clock);
    setText(this.#prompt, prompt(session));
    setText(this.#watchers, watchers ? `${watchers} watching` : "");
    setNotice("game", state && connection.online && !session.inStep ? "Catching up…" : "");
    if (change.rewound) notify("The server lost the latest moves, so the board has gone back.");

    if (!change.cells || change.update) {
      const card =
        state && session.ended && resultCard(state, keepIfBest(state), this.#actions?.(session));
      if (card || this.#outcome.firstChild) fill(this.#outcome, card);
    }
    this.say(commentOn(session, change));
    if (change.ended) sound(state?.status === "won" ? "won" : "lost");
    else if (change.made) sound(change.made.action.endsWith("flag") ? "flag" : "open");
  }

  #sayStatus() {
    if (!this.session) return;
    const { clock, minesLeft } = this.session;
    this.say(`${seconds(clock.ms)} seconds. ${plural(minesLeft, "mine")} left.`);
  }

  /** @param {Child} extras */
  #toolbar(extras) {
    const flagMode = h(
      "button",
      { class: "button flag-mode", role: "switch", "aria-checked": "false" },
      icon("flag"),
      "Flag mode",
    );
    flagMode.addEventListener("click", ({ detail: byPointer }) => {
      this.controls.flagMode = !this.controls.flagMode;
      flagMode.ariaChecked = String(this.controls.flagMode);
      if (byPointer) this.focus();
    });
    const share = () => this.session?.id && copy("Link", linkTo(`/watch/${this.session.id}`));
    const keys = tool("keys", "Keys", showKeys);
    keys.classList.add("roomy");
    return h(
      "div",
      { class: "toolbar" },
      tool("link", "Copy watch link", share),
      tool("zoom", "Zoom", () => this.stage.toggleZoom()),
      keys,
      extras,
      flagMode,
    );
  }
}

/** @param {GameSession} session */
function prompt({ state, seated, size }) {
  if (!size) return "";
  if (state?.status === "paused") {
    return seated ? "Paused. Your next move restarts the clock." : "The player is away.";
  }
  if (state && state.status !== "ready") return "";
  return seated ? "Open any cell to start the clock." : "Waiting for the first move.";
}
