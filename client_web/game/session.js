/** @import { Error as ErrorReply, GameState, Move, Request, Update } from "../protocol.js" */
/** @import { Clicks } from "./clicks.js" */
/** @import { Size } from "./levels.js" */
/** @import { Pending } from "./outbox.js" */

import { countOpen } from "../board/board.js";
import { Emitter } from "../lib/emitter.js";
import { changesOf } from "../lib/rules.js";
import { connection } from "../net/connection.js";
import { Refusal } from "../net/refusal.js";
import { Clock } from "./clock.js";
import { Outbox } from "./outbox.js";
import { keepUnsent, unsentOf } from "./unsent.js";

/**
 * @typedef {object} Change
 * @property {Iterable<number>} [cells] The cells that may look different. Absent when all may.
 * @property {Update} [update] The update that caused it.
 * @property {Pending} [answered] This tab's move that the update answers.
 * @property {Pending} [made] The move that was just made here, and is not yet answered.
 * @property {Map<number, string>} [drawn] What that move changed, if it is shown already.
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
  /** Whether the first reveal was last refused because too many boards were being dealt. */
  dealerBusy = false;
  /** The unconfirmed moves that cannot be drawn until the server answers. @type {Pending[]} */
  awaited = [];
  /** Only where the page itself has counted them. @type {Clicks | undefined} */
  clicks;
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
  /** What the unconfirmed moves have changed, by cell. @type {Map<number, string>} */
  #optimistic = new Map();
  /** The digits under the cells that are proved safe. @type {Map<number, string>} */
  #ahead = new Map();
  #outbox = new Outbox();
  #saved = false;
  #life = new AbortController();
  #preview = false;
  /** What the server calls a new game until its id has come. */
  #alias = "";
  #watchRef = 0;
  #retryTimer = 0;
  #movedLast = false;
  #wantsPause = false;
  #leaving = false;
  /** The clock when the unconfirmed moves cleared the board. @type {number | undefined} */
  #clearedMs;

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
    if (size && connection.online) session.#alias = `ref:${connection.lastRef}`;
    return session;
  }

  /** Sends the moves that were left unsent in games that are not open here. */
  static deliverUnsent() {
    for (const { game } of unsentOf(connection.player?.id)) {
      if ([...sessions].some(({ id }) => id === game)) continue;
      const leave = new AbortController();
      GameSession.watch(game, leave.signal).changed.on(({ cells }) => cells || leave.abort());
    }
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

  /** Whether the page plays it alone, with no server. */
  get offline() {
    return false;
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

  /** A cell's character, with the viewer's unconfirmed moves in place. @param {number} index */
  cell(index) {
    const confirmed = this.#confirmed[index];
    return confirmed === "#" || confirmed === "F"
      ? (this.#optimistic.get(index) ?? confirmed)
      : confirmed;
  }

  /** @param {Move["action"]} action @param {number} x @param {number} y */
  move(action, x, y) {
    if (!this.playable) return;
    const { state, synced, clock } = this;
    // Numbered at once, so that it counts only once if another tab delivers it too.
    const n = state && !synced ? (this.pending.at(-1)?.n || state.n) + 1 : 0;
    const made = this.#outbox.add(action, x, y, n);
    if (!state && this.#alias) {
      // It goes out again with the others once the game has come, and counts once.
      made.n = this.pending.length;
      connection.send({ type: "move", game: this.#alias, n: made.n, action, x, y });
    }
    made.held = !synced && this.awaited.length > 0 && !action.endsWith("flag");
    if (state && state.status !== "ready" && !clock.running) clock.set(clock.ms, true);
    this.#movedLast = true;
    this.#wantsPause = false;
    const drawn = this.#changesOf(made);
    made.drawn = drawn !== undefined;
    this.#settle({ cells: [], made, drawn });
  }

  /** Stops the clock of a game for one, after any moves on their way, if this tab moved last. */
  pause() {
    this.#wantsPause = this.#movedLast;
    const stops = !this.synced && this.state?.rules.pauses === "on_request";
    if (stops) this.clock.set(this.clock.ms, false);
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
    // An onlooker cannot know whether the game goes on.
    if (!this.playable) this.clock.set(this.clock.ms, false);
    this.#settle({ cells: [] });
  }

  /** @param {GameState} game */
  #replace({ rows, ahead, ...game }) {
    const [before, hadEnded] = [this.state, this.ended];
    this.state = this.size = game;
    this.#confirmed = [...rows.join("")];
    const rewound = before && game.version < before.version;
    // A paused game brings none, and what was proved before still holds.
    if (rewound || game.status !== "paused") this.#ahead.clear();
    this.#learn(ahead, game.width);
    this.#outbox.remove(this.#outbox.sentAs(game.ref));
    if (!before) this.#restore();
    const playedMs = Math.round(this.clock.ms);
    this.clock.set(game.time_ms, game.status === "playing");
    if (!before || game.ref === this.#watchRef) {
      this.#outbox.resetSent();
      this.synced = true;
      // The server paused the clock when the connection broke, but the player went on.
      if (game.status === "paused" && this.pending.some(({ n }) => !n || n > game.n)) {
        connection.send({ type: "resume", game: game.game, time_ms: playedMs });
        this.clock.set(Math.max(playedMs, game.time_ms), true);
      }
      if (this.#clearedMs !== undefined && !this.ended) {
        connection.send({ type: "pause", game: game.game, time_ms: this.#clearedMs });
      }
    }
    this.#settle({ ended: before && !hadEnded && this.ended, rewound });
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
    this.#learn(update.ahead, state.width);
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
    const deleted = error.code === "not_found" && error.game === this.id && error.ref === undefined;
    if (!move && !deleted && error.ref !== this.#watchRef) return;
    const refusal = new Refusal(error);
    if (refusal.temporary) {
      this.dealerBusy = refusal.key === "solver.busy";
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

  /** Redraws the unconfirmed moves, sends what can be sent, and notifies the listeners. @param {Change} change */
  #settle(change) {
    if (!this.playable) this.#outbox.moves = [];
    const before = this.#optimistic;
    this.#predict();
    this.#stopIfCleared();
    this.#flush();
    const cells = change.cells && [...change.cells, ...before.keys(), ...this.#optimistic.keys()];
    this.changed.emit({ ...change, cells });
  }

  #predict() {
    this.#optimistic = new Map();
    this.awaited = [];
    for (const move of this.pending) {
      const changes = this.#changesOf(move);
      if (!changes) this.awaited.push(move);
      for (const [index, character] of changes ?? []) this.#optimistic.set(index, character);
    }
  }

  /** The player's own clock ends with their last move, however late the server hears of it. */
  #stopIfCleared() {
    const { state } = this;
    const opening = [...this.#optimistic.keys()].filter(
      (it) => this.cell(it) !== this.#confirmed[it],
    );
    const drawn = countOpen(opening.map((it) => this.cell(it)));
    const stops = drawn > 0 && state?.rules.pauses === "on_request";
    const cleared = stops && this.opened + drawn === state.width * state.height - state.mines;
    this.#clearedMs = cleared ? (this.#clearedMs ?? Math.round(this.clock.ms)) : undefined;
    if (this.#clearedMs !== undefined) this.clock.set(this.#clearedMs, false);
  }

  /** What a move does, if that is known without the server. @param {Pending} move */
  #changesOf(move) {
    // Otherwise a disconnected tab could test cell after cell for being safe.
    if (!this.size || (move.held && this.awaited.length)) return undefined;
    return changesOf(
      this.size,
      (index) => this.cell(index),
      (index) => this.#ahead.get(index),
      move,
    );
  }

  /** @param {GameState["ahead"]} cells @param {number} width */
  #learn(cells, width) {
    for (const [x, y, digit] of cells ?? []) this.#ahead.set(y * width + x, digit);
  }

  /** Takes over the moves that a closed tab left. */
  #restore() {
    const left = unsentOf(connection.player?.id).find(({ game }) => game === this.id);
    const taken = [...sessions].some(({ id, pending }) => id === this.id && pending.length);
    if (!left || taken || this.#preview) return;
    for (const { action, x, y, n } of left.moves) this.#outbox.add(action, x, y, n);
    this.clock.set(left.clockMs, false);
    this.#saved = this.#movedLast = this.#wantsPause = true;
  }

  #save() {
    const [game, player] = [this.id, connection.player?.id];
    if (!game || !player || !(this.#saved || this.pending.length)) return;
    const moves = this.pending.map(({ action, x, y, n }) => ({ action, x, y, n }));
    keepUnsent({ game, player, clockMs: this.clock.ms, moves });
    this.#saved = moves.length > 0;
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
    this.#save();
    if (this.#leaving && !this.pending.length) this.#close();
  }

  /** @param {Error} error */
  #fail(error) {
    if (this.#life.signal.aborted) return;
    const player = connection.player?.id;
    if (this.id && player) keepUnsent({ game: this.id, player, clockMs: 0, moves: [] });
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
