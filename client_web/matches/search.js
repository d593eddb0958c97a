/** The page's search for an opponent. It belongs to no screen, and ends with the tab. */
/** @import { RankedLevel } from "../game/levels.js" */
/** @import { Seekers, Seeking } from "../protocol.js" */
import { Emitter } from "../lib/emitter.js";
import { settings } from "../lib/settings.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { messageOf } from "../ui/format.js";
import { notify } from "../ui/notices.js";

/**
 * A search or an offer has led to a race. It is `chosen` if the player has just pressed for it,
 * or still waits on the screen where they did.
 * @type {Emitter<{race: string, chosen: boolean}>}
 */
export const matched = new Emitter();

const KEPT = "livemines.search";

class Search {
  /** `since` lies ahead while voids delay it. @type {{level: RankedLevel, since: number, botOffered: boolean} | undefined} */
  current;
  /** How many are seeking, the player included. @type {Seekers["counts"]} */
  counts = {};
  /** @type {Emitter<void>} */
  changed = new Emitter();
  #running = new AbortController();

  /** @param {RankedLevel} level */
  start(level) {
    this.#running.abort();
    this.#running = new AbortController();
    const { signal } = this.#running;
    this.current = { level, since: performance.now(), botOffered: false };
    keep(level);
    this.changed.emit();
    const request = { type: /** @type {const} */ ("seek"), level, listed: settings.read().listed };
    const ask = () =>
      connection.askWithRetry(request, "seeking", signal).catch((error) => {
        if (signal.aborted) return;
        notify(messageOf(error));
        this.#end();
      });
    connection.whenOnline(ask, signal);
  }

  /** Only after a reload: a copied or reopened tab has the same storage, but nobody waiting at it. */
  resume() {
    try {
      const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
        performance.getEntriesByType("navigation")
      );
      const level = /** @type {RankedLevel | null} */ (sessionStorage.getItem(KEPT));
      if (level && arrival?.type === "reload") this.start(level);
      else keep();
    } catch {
      // Where storage is blocked, nothing was kept.
    }
  }

  cancel() {
    if (!this.current) return;
    connection.send({ type: "unseek" });
    this.#end();
  }

  /** @param {RankedLevel} level @param {string} [bot] By default, the next on the ladder. */
  async playBot(level, bot) {
    const { listed } = settings.read();
    const { race } = await connection.askAsPlayer({ type: "seek_bot", level, bot, listed }, "race");
    matched.emit({ race, chosen: true });
  }

  /** A pairing is heard even after `cancel`, since the opponent is waiting by then. */
  listen() {
    matched.on(() => this.cancel());
    connection.on("seeking", (reply) => this.#hear(reply));
  }

  /** @param {Seeking} reply */
  #hear({ race, replaced, racing, delayed_ms, bot_offered }) {
    if (race) return matched.emit({ race, chosen: false });
    if (!this.current) return;
    if (replaced) {
      notify(racing ? t("matches.ended_by_race") : t("matches.replaced"));
      return this.#end();
    }
    if (delayed_ms) this.current.since = performance.now() + delayed_ms;
    this.current.botOffered = bot_offered;
    this.changed.emit();
  }

  #end() {
    this.#running.abort();
    this.current = undefined;
    keep();
    this.changed.emit();
  }
}

/** @param {RankedLevel} [level] */
function keep(level) {
  try {
    if (level) sessionStorage.setItem(KEPT, level);
    else sessionStorage.removeItem(KEPT);
  } catch {
    // The search then ends with the page.
  }
}

export const search = new Search();
