/** @import { GameSession } from "../game/session.js" */
/** @import { UnfinishedGame } from "../protocol.js" */

import { describeKind } from "../game/levels.js";
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { openDialog } from "../ui/dialog.js";
import { h, setText } from "../ui/dom.js";
import { date, percent, utcDay } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { button } from "../ui/widgets.js";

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
   * @param {() => string | undefined} shown The game on the screen, which is left out.
   * @param {(game: UnfinishedGame) => void} resume Takes up a game that belongs on Play.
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
      .then(({ games }) => this.#show(games.filter(({ game }) => game !== this.#shown())));
  }

  /** A list that was asked for before the game was dismissed still has it. @param {string} dismissed */
  async drop(dismissed) {
    await this.#asking;
    this.#show(this.#games.filter(({ game }) => game !== dismissed));
  }

  /** @param {UnfinishedGame[]} games */
  #show(games) {
    const count = games.length;
    this.#games = games;
    this.element.hidden = !count;
    setText(this.#label, t("play.games_going", { count }));
  }

  #open() {
    const rows = this.#games.map((game) => {
      const href = ownAddress(game);
      const resume = () => {
        dialog.close();
        this.#resume(game);
      };
      const dismiss = async () => {
        await connection.ask({ type: "dismiss_game", game: game.game }, "done");
        await this.drop(game.game);
        row.remove();
        if (!this.#games.length) dialog.close();
      };
      const when = game.day ? utcDay(game.day) : date(game.played_at);
      const detail = t("play.going_detail", { percent: percent(game.progress), when });
      const label = [h("b", {}, describe(game)), h("span", { class: "note" }, detail)];
      const way = href
        ? h("a", { class: "button", href }, label)
        : h("button", { class: "button", onclick: resume }, label);
      const row = h("li", {}, way, button(t("play.dismiss"), dismiss, "quiet"));
      return row;
    });
    const dialog = openDialog(t("play.go_back"), h("ul", { class: "going" }, rows));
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
