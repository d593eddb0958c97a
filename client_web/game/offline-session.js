/** @import { GameState, Move, Result } from "../protocol.js" */
/** @import { Size } from "./levels.js" */

import { countOpen } from "../board/board.js";
import { changesOf, deal, difficulty, endingOf } from "../lib/rules.js";
import { Stored } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { countClick, NO_CLICKS } from "./clicks.js";
import { isDealable, isRanked } from "./levels.js";
import { GameSession } from "./session.js";

/** @type {GameState["rules"]} */
const RULES = {
  clock_starts: "first_reveal",
  pauses: "on_request",
  helped: false,
  ranked: false,
  counted: true,
  sealed: false,
  shared: false,
  imported: false,
  attempt: false,
};

const BLANK = { level: "", width: 0, height: 0, mines: 0, layout: "", shown: "", timeMs: 0 };
/** Each holds one unfinished game. When all do, a new game takes the last. */
const SLOTS = ["", ...Array.from({ length: 19 }, (_, at) => `-${at + 1}`)].map(
  (suffix) => new Stored(`offline-game${suffix}`, { ...BLANK, ...NO_CLICKS }, { perTab: true }),
);

/** The unfinished games that this tab has saved. */
export function offlineGames() {
  return SLOTS.flatMap((saved, slot) => {
    const game = saved.read();
    const cells = game.width * game.height;
    const whole = game.shown.length === cells && [0, cells].includes(game.layout.length);
    return isDealable(game) && whole ? { slot, game } : [];
  });
}

/** @param {number} slot */
export function forgetOffline(slot) {
  SLOTS[slot].write(BLANK);
}

/** A classic game that this page deals and judges by itself. It has no id, and is never sent. */
export class OfflineSession extends GameSession {
  #layout;
  #shown;
  #game;

  /** @param {string} level @param {Size} size @param {AbortSignal} leave */
  static deal(level, { width, height, mines }, leave) {
    const shown = "#".repeat(width * height);
    const taken = offlineGames().map(({ slot }) => slot);
    const free = SLOTS.findIndex((_, slot) => !taken.includes(slot));
    return new OfflineSession(
      free < 0 ? SLOTS.length - 1 : free,
      { ...BLANK, ...NO_CLICKS, level, width, height, mines, shown },
      leave,
    );
  }

  /** The unfinished game that is saved there, if any. @param {number} slot @param {AbortSignal} leave */
  static resume(slot, leave) {
    const saved = offlineGames().find((it) => it.slot === slot);
    return saved && new OfflineSession(slot, saved.game, leave);
  }

  /** @param {number} slot @param {typeof BLANK & typeof NO_CLICKS} game @param {AbortSignal} leave */
  constructor(slot, { level, width, height, mines, layout, shown, timeMs, ...clicks }, leave) {
    super(leave);
    this.slot = slot;
    this.#layout = layout;
    this.#shown = [...shown];
    this.clicks = clicks;
    this.clock.set(timeMs, false);
    /** @type {NonNullable<GameSession["state"]>} */
    const game = {
      type: "game",
      game: "",
      level: isRanked(level) ? level : "custom",
      width,
      height,
      mines,
      status: layout ? "paused" : "ready",
      version: 0,
      n: 0,
      mines_left: mines,
      time_ms: timeMs,
      elapsed_ms: timeMs,
      mode: "solo",
      rules: RULES,
      no_guess: false,
      hard: false,
      listed: false,
      players: [],
      seat: 0,
    };
    this.#game = this.state = this.size = game;
    addEventListener("pagehide", () => this.pause(), { signal: leave });
  }

  get offline() {
    return true;
  }

  get minesLeft() {
    return this.#game.mines - this.#shown.filter((it) => it === "F" || it === "x").length;
  }

  get opened() {
    return countOpen(this.#shown);
  }

  /** @param {number} index */
  cell(index) {
    return this.#shown[index];
  }

  /** @param {Move["action"]} action @param {number} x @param {number} y */
  move(action, x, y) {
    if (!this.playable) return;
    const [game, index] = [this.#game, y * this.#game.width + x];
    if (!this.#layout && action === "reveal" && this.cell(index) === "#") {
      this.#layout = deal(game, index, randomBelow);
    }
    const made = { action, x, y, n: 0, ref: 0, checking: false };
    const under = (/** @type {number} */ cell) => this.#layout[cell];
    const drawn = changesOf(game, (cell) => this.cell(cell), under, made) ?? new Map();
    for (const [cell, character] of drawn) this.#shown[cell] = character;
    this.clicks = countClick(this.clicks, action, drawn.size > 0);

    const ending = this.#layout ? endingOf(this.#shown, this.#layout) : undefined;
    this.#setStatus(ending?.status ?? (this.#layout ? "playing" : "ready"));
    if (ending) [this.#shown, game.result] = [ending.shown, this.#result()];
    this.#save();
    this.changed.emit({ made, drawn, ended: this.ended, cells: ending ? undefined : drawn.keys() });
  }

  pause() {
    if (this.#game.status === "playing") {
      this.#setStatus("paused");
      this.#save();
      this.changed.emit({ cells: [] });
    }
    super.pause();
  }

  /** @param {GameState["status"]} status */
  #setStatus(status) {
    const ms = Math.round(this.clock.ms);
    this.clock.set(ms, status === "playing");
    Object.assign(this.#game, { status, time_ms: ms, elapsed_ms: ms });
  }

  #save() {
    const { level, width, height, mines, time_ms: timeMs } = this.#game;
    const board = { layout: this.#layout, shown: this.#shown.join("") };
    SLOTS[this.slot].write(
      this.ended ? BLANK : { level, width, height, mines, timeMs, ...board, ...this.clicks },
    );
  }

  /** @returns {Result} */
  #result() {
    const { bbbv, cleared } = difficulty(this.#game, this.#layout, this.#shown);
    const [{ time_ms }, { left, right, chord }] = [this.#game, this.clicks];
    const clicks = left + right + chord;
    return {
      time_ms,
      elapsed_ms: time_ms,
      clicks,
      no_flag: right === 0,
      bbbv,
      bbbv_cleared: cleared,
      bbbv_per_second: time_ms ? (cleared * 1000) / time_ms : undefined,
      efficiency: cleared / clicks,
      unranked: t("game.played_offline"),
      personal_best: false,
    };
  }
}

/** @param {number} count */
function randomBelow(count) {
  return Math.floor((crypto.getRandomValues(new Uint32Array(1))[0] / 2 ** 32) * count);
}
