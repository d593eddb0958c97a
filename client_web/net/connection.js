/** @import { Person, Reply, Request } from "../protocol.js" */
import { Emitter } from "../lib/emitter.js";
import { sleep } from "../lib/timers.js";
import { t } from "../lib/words.js";
import { guestName } from "./guest-name.js";
import { Refusal } from "./refusal.js";
import { browserToken } from "./token.js";

/** @template {Reply["type"]} K @typedef {Extract<Reply, {type: K}>} ReplyOf */

const PING_EVERY_MS = 2500;
const SILENT_PINGS_ALLOWED = 3;
const BACKOFF_MS = { first: 250, most: 5000 };
const CLOSE = { banned: 4401, restarting: 1012, crowded: 1013 };

/** The page's one socket. It signs in, detects a dead link, and reconnects. */
class Connection {
  /** Whether the server has welcomed this socket. */
  online = false;
  /** What is wrong, in words for the player. Empty when nothing is. */
  trouble = "";
  /** Whether the server has turned this player away, so that no more is tried. */
  banned = false;
  /** The last round trip. @type {number | undefined} */
  delayMs;
  /** @type {Person | undefined} */
  player;
  /** Tells of a change in any of the above. @type {Emitter<void>} */
  changed = new Emitter();
  /** The stored token was refused, and a new guest took its place. @type {Emitter<void>} */
  replacedPlayer = new Emitter();

  /** @type {Emitter<Reply>} */
  #replies = new Emitter();
  /** @type {Emitter<void>} */
  #welcomed = new Emitter();
  /** @type {Map<number, (reply: Reply) => void>} */
  #awaited = new Map();
  /** @type {WebSocket | undefined} */
  #socket;
  #listening = new AbortController();
  #lastRef = 0;
  #failures = 0;
  #silentPings = 0;
  #retryTimer = 0;
  /** The token that this socket was welcomed with. */
  #token = "";
  #tokenWasRefused = false;
  #lastForbidden = "";

  open() {
    this.#connect();
    setInterval(() => this.#checkSilence(), PING_EVERY_MS);
    const hurry = () => this.#retryTimer && !document.hidden && this.#connect();
    addEventListener("online", hurry);
    addEventListener("storage", () => this.#shareToken());
    document.addEventListener("visibilitychange", hurry);
  }

  /**
   * Hears every reply of one type, asked for or not.
   * @template {Reply["type"]} K
   * @param {K} type @param {(reply: ReplyOf<K>) => void} listener @param {AbortSignal} [signal]
   */
  on(type, listener, signal) {
    this.#replies.on((reply) => {
      if (reply.type === type) listener(/** @type {ReplyOf<K>} */ (reply));
    }, signal);
  }

  /**
   * Runs now if online, and again after every reconnection: the place to subscribe.
   * @param {() => void} listener @param {AbortSignal} [signal]
   */
  whenOnline(listener, signal) {
    this.#welcomed.on(listener, signal);
    if (this.online && !signal?.aborted) listener();
  }

  /** The `ref` of the request that was sent last. */
  get lastRef() {
    return this.#lastRef;
  }

  /** Sends if it can, and returns the `ref` that an answer will carry. @param {Request} request */
  send(request) {
    const ref = ++this.#lastRef;
    const allowed = this.online || request.type === "hello";
    if (allowed && this.#socket?.readyState === WebSocket.OPEN) {
      this.#socket.send(JSON.stringify({ ...request, ref }));
    }
    return ref;
  }

  /**
   * Sends once. Rejects with a `Refusal`: `unavailable` if the connection is down or breaks.
   * @template {Reply["type"]} K
   * @param {Request} request @param {K} answer The type of reply that it gets.
   * @returns {Promise<ReplyOf<K>>}
   */
  ask(request, answer) {
    return new Promise((resolve, reject) => {
      if (!this.online) throw new Refusal(brokenConnection());
      this.#awaited.set(this.send(request), (reply) => {
        if (reply.type === answer) resolve(/** @type {ReplyOf<K>} */ (reply));
        else if (reply.type === "error") reject(new Refusal(reply));
        else reject(new Error(t("net.unexpected_reply", { expected: answer, got: reply.type })));
      });
    });
  }

  /**
   * Like `ask`, for a request that is safe to repeat: it retries after a disconnection or a busy server.
   * @template {Reply["type"]} K
   * @param {Request} request @param {K} answer @param {AbortSignal} signal
   * @returns {Promise<ReplyOf<K>>}
   */
  askWithRetry(request, answer, signal) {
    const check = () => signal.throwIfAborted();
    return this.#retry(request, answer, check, (refusal) => refusal.temporary);
  }

  /**
   * For a change to the player's account: asks again if the answer is lost, but never on behalf
   * of another player, and does not sit out a rate limit.
   * @template {Reply["type"]} K
   * @param {Request} request @param {K} answer @param {AbortSignal} [signal]
   * @returns {Promise<ReplyOf<K>>}
   */
  askAsPlayer(request, answer, signal) {
    let asker = this.player?.id;
    const check = () => {
      signal?.throwIfAborted();
      asker ??= this.player?.id;
      if (asker !== this.player?.id) throw new Error(t("net.player_changed"));
    };
    return this.#retry(request, answer, check, ({ code }) => code === "unavailable");
  }

  /**
   * @template {Reply["type"]} K
   * @param {Request} request @param {K} answer @param {() => void} check Throws to give up.
   * @param {(refusal: Refusal) => boolean} passes
   */
  async #retry(request, answer, check, passes) {
    for (;;) {
      if (!this.online) await this.nextWelcome();
      check();
      try {
        return await this.ask(request, answer);
      } catch (error) {
        if (!(error instanceof Refusal && passes(error))) throw error;
        if (this.online) await sleep(error.retryMs);
      }
    }
  }

  async nextWelcome() {
    const waiting = new AbortController();
    await new Promise((resume) => this.#welcomed.on(resume, waiting.signal));
    waiting.abort();
  }

  #connect() {
    clearTimeout(this.#retryTimer);
    this.#retryTimer = this.#silentPings = 0;
    this.#listening = new AbortController();
    const options = { signal: this.#listening.signal };
    const socket = new WebSocket(socketAddress());
    const token = browserToken.find();
    socket.addEventListener("open", () => this.#sendHello(token), options);
    socket.addEventListener("message", ({ data }) => this.#receive(JSON.parse(data)), options);
    socket.addEventListener("close", ({ code, reason }) => this.#drop(code, reason), options);
    this.#socket = socket;
  }

  /** @param {Promise<string | undefined>} finding */
  async #sendHello(finding) {
    const { signal } = this.#listening;
    const token = await finding;
    if (signal.aborted) return;
    // A new guest would overwrite a cookie that may hold a player.
    if (token === undefined) return this.#drop(CLOSE.crowded, t("net.unreachable"));
    const ref = this.send({
      type: "hello",
      protocol: 1,
      ...(token ? { token } : { name: guestName() }),
      look_ahead: true,
    });
    this.#awaited.set(ref, (reply) => {
      if (reply.type !== "error" || !this.#socket) return;
      if (reply.phrase?.key.startsWith("players.banned")) return this.#drop(CLOSE.banned);
      // A server that cannot look the token up has not refused it.
      if (token && reply.code !== "unavailable" && reply.code !== "rate_limited") {
        browserToken.refuse(token);
        this.#tokenWasRefused = true;
        this.#sendHello(browserToken.find());
      } else {
        this.#drop(CLOSE.crowded, new Refusal(reply).message, reply.retry_ms);
      }
    });
  }

  /** @param {Reply} reply */
  #receive(reply) {
    this.#silentPings = 0;
    if (reply.type === "error" && reply.code === "forbidden")
      this.#lastForbidden = new Refusal(reply).message;
    if (reply.type === "welcome") this.#onWelcome(reply);
    if (reply.ref !== undefined) {
      const settle = this.#awaited.get(reply.ref);
      this.#awaited.delete(reply.ref);
      settle?.(reply);
    }
    this.#replies.emit(reply);
  }

  /** @param {ReplyOf<"welcome">} welcome */
  #onWelcome({ player, token }) {
    const returning = this.online && player.id === this.player?.id;
    // Any other welcome must not undo a sign-in that another tab has just stored.
    const signedIn = this.online && token !== this.#token;
    if (signedIn || !browserToken.read()) browserToken.write(token);
    this.#token = token;
    this.player = player;
    this.online = true;
    this.trouble = "";
    this.#failures = 0;
    if (this.#tokenWasRefused) this.replacedPlayer.emit();
    this.#tokenWasRefused = false;
    if (!returning) {
      this.#welcomed.emit();
      this.#ping();
    }
    this.changed.emit();
    queueMicrotask(() => this.#shareToken()); // Once all have heard this welcome.
  }

  /** Every tab is the player whose token is stored, and the cookie holds the same. */
  #shareToken() {
    const stored = browserToken.read();
    if (!this.online || !stored) return;
    if (stored === this.#token) browserToken.copyToCookie();
    else this.#drop();
  }

  // A dead network fires no close event, so unanswered pings count as a disconnection.
  #checkSilence() {
    if (!this.#socket) return;
    if (++this.#silentPings > SILENT_PINGS_ALLOWED) this.#drop();
    else if (this.online) this.#ping();
    this.#shareToken(); // A tab that was frozen has missed its `storage` events.
  }

  #ping() {
    const sentAt = performance.now();
    this.#awaited.set(this.send({ type: "ping" }), (reply) => {
      if (reply.type !== "pong") return;
      this.delayMs = performance.now() - sentAt;
      this.changed.emit();
    });
  }

  #drop(code = 0, reason = "", atLeastMs = 0) {
    this.#listening.abort();
    this.#socket?.close();
    this.#socket = this.delayMs = undefined;
    this.online = false;
    for (const settle of this.#awaited.values()) settle(brokenConnection());
    this.#awaited.clear();
    this.banned = code === CLOSE.banned;
    if (this.banned) {
      this.trouble = this.#lastForbidden || reason;
    } else {
      this.trouble = describeBreak(code, reason);
      const ceiling = Math.min(BACKOFF_MS.most, BACKOFF_MS.first * 2 ** this.#failures++);
      const waitMs = atLeastMs + (ceiling * (1 + Math.random())) / 2;
      this.#retryTimer = setTimeout(() => this.#connect(), waitMs);
    }
    this.changed.emit();
  }
}

export function socketAddress() {
  return `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}/ws`;
}

/** @param {number} code @param {string} reason */
function describeBreak(code, reason) {
  if (code === CLOSE.restarting) return t("net.restarting");
  if (code === CLOSE.crowded && reason)
    return t("net.turned_away", { reason: reason.replace(/[.。]$/, "") });
  return t("net.reconnecting");
}

/** @returns {ReplyOf<"error">} */
function brokenConnection() {
  return { type: "error", code: "unavailable", message: t("net.unreachable") };
}

export const connection = new Connection();
