/** @import { GameSession } from "../game/session.js" */
/** @import { UnfinishedGame } from "../protocol.js" */

import { countOpen } from "../board/board.js";
import { describeKind, describeLevel, flagsOf, isRanked } from "../game/levels.js";
import { forgetOffline, OfflineSession, offlineGames } from "../game/offline-session.js";
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { openDialog } from "../ui/dialog.js";
import { h, setText } from "../ui/dom.js";
import { date, percent, utcDay } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { button } from "../ui/widgets.js";

/** @typedef {{game?: string, slot?: number, level: string}} Resumable A game of the server's, or an offline one. */

/** A button that shows only while the player has other games going, and lists them. */
export class UnfinishedGames {
  #label = h("span");
  element = h(
    "button",
    { class: "button unfinished", hidden: true, onclick: () => this.#open() },
    icon("resume"),
    this.#label,
  );
  /** @type {UnfinishedGame[]} */
  #games = [];
  /** The latest request for the list. @type {Promise<unknown> | undefined} */
  #asking;
  #shown;
  #resume;
  #signal;

  /**
   * @param {() => GameSession | undefined} shown The game on the screen, which is left out.
   * @param {(game: Resumable) => void} resume Takes up a game that belongs on Play.
   * @param {AbortSignal} signal
   */
  constructor(shown, resume, signal) {
    this.#shown = shown;
    this.#resume = resume;
    this.#signal = signal;
    const refresh = () => document.hidden || this.refresh();
    connection.on("welcome", refresh, signal);
    document.addEventListener("visibilitychange", refresh, { signal });
    addEventListener("focus", refresh, { signal });
  }

  refresh() {
    const asking = connection.askWithRetry({ type: "unfinished" }, "unfinished", this.#signal);
    // Play works without the list, so a failure to fetch it is not shown.
    this.#asking = asking
      .catch(() => ({ games: this.#games }))
      .then(({ games }) => this.show(games.filter(({ game }) => game !== this.#shown()?.id)));
  }

  /** A list that was asked for before the game was dismissed still has it. @param {string} dismissed */
  async drop(dismissed) {
    await this.#asking;
    this.show(this.#games.filter(({ game }) => game !== dismissed));
  }

  /** @param {UnfinishedGame[]} games The server's. */
  show(games = this.#games) {
    this.#games = games;
    const count = games.length + this.#offline().length;
    this.element.hidden = !count;
    setText(this.#label, t("play.games_going", { count }));
  }

  #offline() {
    const shown = this.#shown();
    const slot = shown instanceof OfflineSession ? shown.slot : -1;
    return offlineGames().filter((it) => it.slot !== slot);
  }

  #open() {
    /** @param {string} title @param {number} progress @param {string} when @param {string | (() => void)} way @param {() => unknown} forget */
    const row = (title, progress, when, way, forget) => {
      const detail = t("play.going_detail", { percent: percent(progress), when });
      const label = [h("b", {}, title), h("span", { class: "note" }, detail)];
      const dismiss = async () => {
        await forget();
        this.show();
        line.remove();
        if (this.element.hidden) dialog.close();
      };
      const control =
        typeof way === "string"
          ? h("a", { class: "button", href: way }, label)
          : h("button", { class: "button", onclick: way }, label);
      const line = h("li", {}, control, button(t("play.dismiss"), dismiss, "quiet"));
      return line;
    };
    /** @param {Resumable} game */
    const resume = (game) => () => {
      dialog.close();
      this.#resume(game);
    };
    const offline = this.#offline().map(({ slot, game }) => {
      const { level, width, height, mines, shown } = game;
      const title = describeLevel({
        level: isRanked(level) ? level : "custom",
        ...flagsOf("classic"),
      });
      const progress = countOpen([...shown]) / (width * height - mines);
      return row(title, progress, t("game.offline"), resume({ slot, level }), () =>
        forgetOffline(slot),
      );
    });
    const online = this.#games.map((game) => {
      const when = game.day ? utcDay(game.day) : date(game.played_at);
      return row(
        describe(game),
        game.progress,
        when,
        ownAddress(game) ?? resume(game),
        async () => {
          await connection.ask({ type: "dismiss_game", game: game.game }, "done");
          await this.drop(game.game);
        },
      );
    });
    const dialog = openDialog(t("play.go_back"), h("ul", { class: "going" }, offline, online));
  }
}

/**
 * Gives a function to call when the player restarts: the game is then no longer offered. One that
 * this tab only showed is left alone, as another tab may be playing it.
 * @param {GameSession} session @param {AbortSignal} signal @param {UnfinishedGames} [offered]
 */
export function dismissal(session, signal, offered) {
  let movedHere = false;
  session.changed.on(({ made }) => (movedHere ||= Boolean(made)), signal);
  function dismiss() {
    const game = session.id;
    if (!game || session.ended) return;
    const asked = connection.askAsPlayer({ type: "dismiss_game", game }, "done");
    asked.then(() => offered?.drop(game)).catch(() => {});
  }
  return () => {
    if (!movedHere) return;
    dismiss();
    if (!session.pending.length) return;
    // The game may have no id yet, and a move that is still to be sent would bring it back.
    const waiting = new AbortController();
    session.changed.on(() => {
      if (session.pending.length) return;
      waiting.abort();
      dismiss();
    }, waiting.signal);
  };
}

/** @param {UnfinishedGame} game */
function describe(game) {
  const loaded = !game.dealt && game.rules.counted;
  return loaded ? t("play.loaded_board") : describeKind(game);
}

/** Where a game is played, unless that is Play. @param {UnfinishedGame} game */
function ownAddress({ game, level, day, retry_of, challenge, dealt, rules }) {
  if (challenge) return address("challenge", { challenge });
  if (retry_of) return address("retry", { game: retry_of, attempt: game });
  if (day && rules.ranked) return address("dailyAttempt", { level, day });
  return dealt && !rules.shared ? undefined : address("watch", { game });
}
