/** @import { Child } from "../ui/dom.js" */
/** @import { Change, GameSession } from "./session.js" */
import { marksAt } from "../board/marks.js";
import { AbortSequence } from "../lib/abort-sequence.js";
import { address, fullAddress } from "../lib/addresses.js";
import { Emitter } from "../lib/emitter.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { fill, h, lazily, refill, setText } from "../ui/dom.js";
import { confetti } from "../ui/motion.js";
import { notify, setNotice } from "../ui/notices.js";
import { HAS_SHEET, SHARE_LINK, shareLink } from "../ui/share.js";
import { failure, loading } from "../ui/states.js";
import { linkButton, tool } from "../ui/widgets.js";
import { keepIfBest } from "./bests.js";
import { bindBoard } from "./bind-board.js";
import { boardChallengeButton } from "./challenge-button.js";
import { commentOn } from "./commentary.js";
import { Frame } from "./frame.js";
import { delayMeter } from "./hud.js";
import { sharePointers } from "./live-pointers.js";
import { moreFigures } from "./more-figures.js";
import { resultCard } from "./result.js";
import { noteFinished } from "./sitting.js";
import { sound } from "./sound.js";

/** A frame that shows a live game: its board, counter, clock, coach and result. */
export class GamePanel extends Frame {
  /** @type {GameSession | undefined} */
  session;
  /** The buttons of the result card. @type {(session: GameSession) => Child} */
  actions = afterGame;
  prompt = h("p", { class: "prompt" });
  /** Lines of the result card, for the coach: a plain one, and one among the details. */
  verdict = h("p", { class: "verdict" });
  analysis = h("p", { class: "analysis" });
  /** Tells of each game shown. The signal aborts at the next. @type {Emitter<{session: GameSession, signal: AbortSignal}>} */
  shown = new Emitter();

  #showings;
  #result = h("div");
  #figures = h("div", { class: "more-figures" });
  #feats = h("div", { class: "feats" });
  #watchers = h("span", { class: "watchers" });

  /** @param {AbortSignal} signal */
  constructor(signal) {
    super(signal);
    this.stage.played = true;
    this.#showings = new AbortSequence(signal);
    const share = () => this.session?.id && shareLink(whereToWatch(this.session));
    const link = tool("link", HAS_SHEET ? SHARE_LINK : t("game.copy_watch_link"), share);
    link.ariaLabel = link.title;
    setText(link.lastChild ?? link, t("game.link")); // A phone has room for one word.
    link.hidden = true;
    this.shown.on(({ session }) => (link.hidden = session.offline), signal);
    this.addTools(link);
    this.outcome.append(this.#result);
    // Only for one who opens the details, as it asks the server for the replay.
    const showFigures = () =>
      this.session &&
      this.#result.querySelector("[open]") &&
      fill(this.#figures, moreFigures(this.session));
    this.#result.addEventListener("toggle", showFigures, { capture: true });
    fill(this.foot, this.prompt, this.#watchers, delayMeter(signal));
  }

  /** Shows a game in place of the last, and moves the focus to it. @param {GameSession} session */
  show(session) {
    const signal = this.clear(loading());
    this.session = this.mover = session;
    bindBoard(session, this.board, signal);
    sharePointers(session, this.board, signal);
    let [focused, won] = [false, false];
    /** @param {Change} change */
    const draw = (change) => {
      this.#draw(session, change);
      if (change.ended && session.seated && this.#result.querySelector(".record")) {
        confetti(this.console, signal);
      }
      if (!won && session.state?.status === "won") {
        won = true;
        // The result stands without them.
        this.#showFeats(session, signal).catch(() => {});
      }
      if (focused || !session.size) return;
      focused = true;
      this.focus();
    };
    session.changed.on(draw, signal);
    session.refused.on((refusal) => notify(refusal.message), signal);
    session.failed.on((error) => this.cover(failure(error)), signal);
    signal.addEventListener("abort", () => setNotice("game", ""));
    this.shown.emit({ session, signal });
    draw({});
  }

  /** Stops showing the game. The signal lasts until the next. @param {Child} instead */
  clear(instead) {
    const signal = this.#showings.next();
    this.session = this.mover = undefined;
    this.board.clearMarks();
    this.spotlight([]);
    for (const part of [this.#result, this.#figures, this.#feats, this.verdict, this.analysis])
      fill(part);
    this.cover(instead);
    return signal;
  }

  /** @param {GameSession} session @param {AbortSignal} signal */
  async #showFeats({ state, seated, offline }, signal) {
    if (!state?.rules.counted || !seated || offline) return;
    const feats = await (await lazily(() => import("./feats.js"))).featsOf(state, signal);
    if (!signal.aborted) fill(this.#feats, feats);
  }

  /** @param {GameSession} session @param {Change} change */
  #draw(session, change) {
    const { state, size, watchers } = session;
    this.status = size ? (state?.status ?? "ready") : "absent";
    if (size) this.stage.played = session.seated;
    this.element.classList.toggle("spectating", !session.seated);
    const readOnly = String(!session.playable);
    if (this.board.element.ariaReadOnly !== readOnly) this.board.element.ariaReadOnly = readOnly;
    this.hud.show(session.minesLeft, session.clock);
    setText(this.prompt, prompt(session));
    setText(this.#watchers, watchers ? t("game.watching", { count: watchers }) : "");
    setNotice("game", linkNotice(session));
    if (change.ended) noteFinished(session);
    if (change.rewound) notify(t("game.rewound"));

    if (!change.cells || change.update) {
      const ended = session.ended && state;
      const more = ended && [
        this.#feats,
        this.verdict,
        h("div", { class: "cluster" }, this.actions(session)),
      ];
      if (ended || this.#result.firstChild) {
        refill(
          this.#result,
          ended && resultCard(ended, keepIfBest(ended), more, [this.#figures, this.analysis]),
        );
      }
    }
    const blast = change.ended ? this.board.characters.indexOf("!") : -1;
    if (blast >= 0) this.spotlight(marksAt([this.board.point(blast)], {}));
    this.say(commentOn(session, change, this.board.turned));
    if (change.ended) sound(state?.status === "won" ? "won" : "lost");
    else if (change.made) sound(change.made.action.endsWith("flag") ? "flag" : "open");
  }
}

/** The links under an ended game, once its mines may be shown. @param {GameSession} session */
export function afterGame({ state, seated, offline }) {
  if (offline || state?.result?.bbbv === undefined) return [];
  const retry =
    seated &&
    state.status === "lost" &&
    linkButton(t("game.retry"), address("retry", { game: state.game }));
  const replay = linkButton(t("game.replay"), address("replay", { game: state.game }));
  return [replay, retry, seated && boardChallengeButton(state)];
}

/** A racer's board may be hidden until the round ends, but the race is not. @param {GameSession} session */
function whereToWatch({ id = "", state, seated }) {
  const race = seated && state?.result?.bbbv === undefined && state?.race;
  return race ? fullAddress("race", { race }) : fullAddress("watch", { game: id });
}

/** @param {GameSession} session */
function linkNotice({ state, synced, awaited, offline, dealerBusy }) {
  if (offline) return "";
  if (connection.online && dealerBusy && state?.status === "ready") return t("game.dealer_busy");
  if (connection.online) return state && !synced ? t("game.catching_up") : "";
  return connection.trouble && awaited.length ? t("game.needs_server") : "";
}

/** @param {GameSession} session */
function prompt({ state, seated, playable, size, offline }) {
  if (!size) return "";
  if (offline)
    return state?.status === "paused" ? t("game.offline_paused") : t("game.offline_game");
  if (playable && connection.trouble) return t("game.moves_kept");
  if (state?.status === "paused") {
    return seated ? t("game.paused") : t("game.player_away");
  }
  if (state && state.status !== "ready") return "";
  if (!seated) return t("game.waiting_for_move");
  if (state?.hard) return t("game.start_hard");
  return state?.no_guess ? t("game.start_no_guess") : t("game.start");
}
