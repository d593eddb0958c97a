/** @import { Error as ErrorReply, GameState, Move, Request, Update } from "../protocol.js" */
/** @import { Size } from "./levels.js" */
/** @import { Pending } from "./outbox.js" */

import { countOpen } from "../board/board.js";
import { Emitter } from "../lib/emitter.js";
import { connection } from "../net/connection.js";
import { Refusal } from "../net/refusal.js";
import { Clock } from "./clock.js";
import { Outbox } from "./outbox.js";

/**
 * @typedef {object} Change
 * @property {Iterable<number>} [cells] The cells that may look different. Absent when all may.
 * @property {Update} [update] The update that caused it.
 * @property {Pending} [answered] This tab's move that the update answers.
 * @property {Pending} [made] The move that was just made here, and is not yet answered.
 * @property {boolean} [ended] This change ended the game.
 * @property {boolean} [rewound] The server went back to an earlier position.
 */

/** The sessions that are open, since several may share the subscription to one game. @type {Set<GameSession>} */
const sessions = new Set();

/** One game, kept in step with the server across reconnections, to play or to watch. It draws nothing. */
export class GameSession {
  /** The game as last confirmed. Read cells with `cell`, not from its rows. @type {Omit<GameState, "rows"> | undefined} */
  state;
  /** Known before `state` for a new game, so that play can begin at once. @type {Size | undefined} */
  size;
  /** @type {string | undefined} */
  id;
  /** Whether `state` is current. False from a disconnection until the game has been read again. */
  synced = false;
  watchers = 0;
  clock = new Clock();
  /** @type {Emitter<Change>} */
  changed = new Emitter();
  /** The game could not be loaded, and the session is closed. @type {Emitter<Error>} */
  failed = new Emitter();
  /** One move was refused for good. @type {Emitter<Refusal>} */
  refused = new Emitter();

  /** @type {string[]} */
  #confirmed = [];
  /** The unconfirmed flags and unflags, by cell. @type {Map<number, string>} */
  #optimistic = new Map();
  #outbox = new Outbox();
  #life = new AbortController();
  #preview = false;
  #watchRef = 0;
  #retryTimer = 0;
  #movedLast = false;
  #wantsPause = false;
  #leaving = false;

  /**
   * Follows a game that exists. Its players can move in it.
   * @param {string} id @param {AbortSignal} signal
   * @param {{preview?: boolean}} [options] A preview is a thumbnail: uncounted, and never playable.
   */
  static watch(id, signal, { preview = false } = {}) {
    const session = new GameSession(signal);
    session.id = id;
    session.#preview = preview;
    if (connection.online) session.#watch();
    return session;
  }

  /**
   * Starts a game with any request that is answered by `game`.
   * @param {Request} request @param {AbortSignal} signal
   * @param {Size} [size] Given this, moves are taken before the server has answered.
   */
  static start(request, signal, size) {
    const session = new GameSession(signal);
    session.size = size;
    session.#confirmed = size ? Array(size.width * size.height).fill("#") : [];
    connection.askWithRetry(request, "game", session.#life.signal).then(
      (game) => {
        session.id = game.game;
        if (session.#life.signal.aborted) session.#unwatch();
        else session.#replace(game);
      },
      (error) => session.#fail(error),
    );
    return session;
  }

  /** @param {AbortSignal} leave The session outlives this only to deliver its last moves. */
  constructor(leave) {
    const { signal } = this.#life;
    sessions.add(this);
    connection.on("game", (game) => game.game === this.id && this.#replace(game), signal);
    connection.on("update", (update) => update.game === this.id && this.#apply(update), signal);
    connection.on("error", (error) => this.#recover(error), signal);
    connection.on("watchers", ({ game, count }) => game === this.id && this.#count(count), signal);
    connection.whenOnline(() => this.#watch(), signal);
    connection.changed.on(() => !connection.online && this.#loseSync(), signal);
    document.addEventListener("visibilitychange", () => document.hidden && this.pause(), {
      signal,
    });
    const finish = () => {
      this.#leaving = true;
      this.pause();
    };
    if (leave.aborted) finish();
    else leave.addEventListener("abort", finish, { signal });
  }

  get ended() {
    return this.state?.status === "won" || this.state?.status === "lost";
  }

  /** Whether the viewer is one of the game's players. */
  get seated() {
    return this.state ? this.state.seat !== undefined : this.size !== undefined;
  }

  get playable() {
    return this.seated && !this.ended && !this.#preview && !this.#life.signal.aborted;
  }

  /** The moves that await an answer, oldest first. @returns {readonly Pending[]} */
  get pending() {
    return this.#outbox.moves;
  }

  get minesLeft() {
    let left = this.state?.mines_left ?? this.size?.mines ?? 0;
    for (const index of this.#optimistic.keys()) {
      left += Number(this.#confirmed[index] === "F") - Number(this.cell(index) === "F");
    }
    return left;
  }

  /** How many safe cells are open. */
  get opened() {
    return countOpen(this.#confirmed);
  }

  /** The share of the safe cells that are open. */
  get progress() {
    const { state } = this;
    return state ? this.opened / (state.width * state.height - state.mines) : 0;
  }

  /** A cell's character, with the viewer's unconfirmed flags in place. @param {number} index */
  cell(index) {
    const confirmed = this.#confirmed[index];
    return confirmed === "#" || confirmed === "F"
      ? (this.#optimistic.get(index) ?? confirmed)
      : confirmed;
  }

  /** @param {Move["action"]} action @param {number} x @param {number} y */
  move(action, x, y) {
    if (!this.playable) return;
    this.#outbox.add(action, x, y);
    this.#movedLast = true;
    this.#wantsPause = false;
    this.#settle({ cells: [], made: this.pending.at(-1) });
  }

  /** Stops the clock of a game for one, after any moves on their way, if this tab moved last. */
  pause() {
    this.#wantsPause = this.#movedLast;
    this.#flush();
  }

  #watch() {
    clearTimeout(this.#retryTimer);
    this.#retryTimer = 0;
    if (!this.id) return;
    this.synced = false;
    this.#watchRef = connection.send({ type: "watch", game: this.id, preview: this.#preview });
  }

  #loseSync() {
    this.synced = false;
    this.#settle({ cells: [] });
  }

  /** @param {GameState} game */
  #replace({ rows, ...game }) {
    const [before, hadEnded] = [this.state, this.ended];
    this.state = this.size = game;
    this.#confirmed = [...rows.join("")];
    this.clock.set(game.time_ms, game.status === "playing");
    this.#outbox.remove(this.#outbox.sentAs(game.ref));
    if (!before || game.ref === this.#watchRef) {
      this.#outbox.resetSent();
      this.synced = true;
    }
    this.#settle({
      ended: before && !hadEnded && this.ended,
      rewound: before && game.version < before.version,
    });
  }

  /** @param {Update} update */
  #apply(update) {
    const { state } = this;
    if (!state) return;
    if (update.since > state.version) {
      if (this.synced) this.#watch();
      return;
    }
    const own = update.player === connection.player?.id;
    const answered = own ? this.#outbox.confirm(update) : undefined;
    if (update.version <= state.version) return this.#settle({ cells: [], answered });

    if (own && update.n > state.n) {
      state.n = update.n;
      this.#movedLast = answered !== undefined || this.pending.length > 0;
    }
    const hadEnded = this.ended;
    const { version, status, mines_left, time_ms, last, result = state.result } = update;
    Object.assign(state, { version, status, mines_left, time_ms, last, result });
    this.clock.set(time_ms, status === "playing");
    const cells = update.cells.map(([x, y, character]) => {
      this.#confirmed[y * state.width + x] = character;
      return y * state.width + x;
    });
    this.#settle({ cells, update, answered, ended: !hadEnded && this.ended });
  }

  /** @param {number} watchers */
  #count(watchers) {
    this.watchers = watchers;
    this.changed.emit({ cells: [] });
  }

  /** @param {ErrorReply} error */
  #recover(error) {
    const move = this.#outbox.sentAs(error.ref);
    if (!move && error.ref !== this.#watchRef) return;
    const refusal = new Refusal(error);
    if (refusal.temporary) {
      this.#retryTimer ||= setTimeout(() => this.#watch(), refusal.retryMs);
      return this.#loseSync();
    }
    if (!move) return this.#fail(refusal);
    if (error.code === "out_of_order") {
      Object.assign(move, { n: 0, ref: 0, checking: false });
    } else {
      this.#outbox.remove(move);
      if (error.code !== "game_over") this.refused.emit(refusal);
    }
    if (this.synced) this.#watch();
  }

  /** Recomputes the unconfirmed flags, sends what can be sent, and notifies the listeners. @param {Change} change */
  #settle(change) {
    if (!this.playable) this.#outbox.moves = [];
    const before = this.#optimistic;
    this.#optimistic = new Map();
    for (const { action, x, y } of this.pending) {
      const index = y * (this.size?.width ?? 0) + x;
      if (action === "flag") this.#optimistic.set(index, "F");
      if (action === "unflag") this.#optimistic.set(index, "#");
    }
    this.#flush();
    const cells = change.cells && [...change.cells, ...before.keys(), ...this.#optimistic.keys()];
    this.changed.emit({ ...change, cells });
  }

  #flush() {
    if (this.synced && this.state) {
      const { game, n: count, status, rules } = this.state;
      this.#outbox.flush(count, ({ n, action, x, y }) =>
        connection.send({ type: "move", game, n, action, x, y }),
      );
      if (this.#wantsPause && !this.pending.length) {
        this.#wantsPause = false;
        const pausable = rules.pauses === "on_request";
        if (pausable && status === "playing") connection.send({ type: "pause", game });
      }
    }
    if (this.#leaving && !this.pending.length) this.#close();
  }

  /** @param {Error} error */
  #fail(error) {
    if (this.#life.signal.aborted) return;
    this.#close();
    this.failed.emit(error);
  }

  #close() {
    if (!sessions.delete(this)) return;
    this.#life.abort();
    clearTimeout(this.#retryTimer);
    this.#unwatch();
  }

  #unwatch() {
    if (this.id && ![...sessions].some((other) => other.id === this.id)) {
      connection.send({ type: "unwatch", game: this.id });
    }
  }
}
