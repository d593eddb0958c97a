/** @import { RankedLevel, Sort } from "../game/levels.js" */
/** @import { GameSession } from "../game/session.js" */

import { flagsOf, isRanked, sortOf } from "../game/levels.js";
import { Playback } from "../game/playback.js";
import { settings } from "../lib/settings.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { h, setText } from "../ui/dom.js";
import { decimal, seconds } from "../ui/format.js";

const TARGET_KEPT_MS = 60_000;

/**
 * @typedef {object} Target
 * @property {string} toBeat
 * @property {[ms: number, progress: number][]} best The course of the player's best game.
 */

/**
 * The next time to beat, and the gap to the player's best game. The gap compares how many cells are
 * open, which the player can see anyway, so it tells nothing about the hidden board.
 */
export class Pace {
  element = h("span", { class: "pace" });
  #visit;
  /** @type {{ranking: string, until: number, target: Promise<Target | undefined>} | undefined} */
  #kept;

  /** @param {AbortSignal} visit */
  constructor(visit) {
    this.#visit = visit;
  }

  /** @param {GameSession} session @param {AbortSignal} signal */
  attach(session, signal) {
    setText(this.element, "");
    if (!settings.read().pace || session.offline) return;
    session.changed.on(async ({ update, cells, ended }) => {
      const { state, clock } = session;
      if (!state || (cells && !update)) return;
      if (ended && state.status === "won") this.#kept = undefined;
      if (state.status !== "playing" || state.unranked || !isRanked(state.level)) {
        return setText(this.element, "");
      }
      const target = await this.#target(state.level, sortOf(state));
      if (!target || signal.aborted || session.ended) return;
      setText(
        this.element,
        [gap(target, session.progress, clock.ms), target.toBeat].filter(Boolean).join(" · "),
      );
    }, signal);
  }

  /** @param {RankedLevel} level @param {Sort} sort */
  #target(level, sort) {
    const ranking = `${level} ${sort}`;
    if (this.#kept?.ranking !== ranking || this.#kept.until < performance.now()) {
      // The pace line is optional, so a failure to fetch it is not shown.
      const target = fetchTarget(level, sort, this.#visit).catch(() => undefined);
      this.#kept = { ranking, until: performance.now() + TARGET_KEPT_MS, target };
    }
    return this.#kept.target;
  }
}

/** @param {RankedLevel} level @param {Sort} sort @param {AbortSignal} signal @returns {Promise<Target>} */
async function fetchTarget(level, sort, signal) {
  const request = /** @type {const} */ ({ type: "leaderboard", level, limit: 3 });
  const { rows, you } = await connection.askWithRetry(
    { ...request, ...flagsOf(sort), around_me: true },
    "leaderboard",
    signal,
  );
  const next = you ? (rows.find(({ rank }) => rank === you.rank - 1) ?? you) : rows[0];
  const toBeat = next
    ? t("play.time_to_beat", { rank: next.rank, seconds: seconds(next.time_ms) })
    : "";
  if (!you?.game) return { toBeat, best: [] };
  const playback = new Playback(
    await connection.askWithRetry({ type: "replay", game: you.game }, "replay", signal),
  );
  /** @type {Target["best"]} */
  const best = playback.replay.moves.map(([ms], move) => {
    playback.seek(move + 1);
    return [ms, playback.progress];
  });
  return { toBeat, best };
}

/** @param {Target} target @param {number} progress @param {number} nowMs */
function gap({ best }, progress, nowMs) {
  const [thenMs] = best.find(([, reached]) => reached >= progress) ?? [];
  if (thenMs === undefined) return "";
  const apart = decimal(Math.abs(thenMs - nowMs) / 1000, 1);
  return thenMs >= nowMs
    ? t("play.ahead", { seconds: apart })
    : t("play.behind", { seconds: apart });
}
