/** @import { Visit } from "../lib/navigation.js" */
/** @import { GameState } from "../protocol.js" */
/** @import { Child } from "../ui/dom.js" */
import { coachedPanel } from "../coach/coached-panel.js";
import { about } from "../game/frame.js";
import { describeKind } from "../game/levels.js";
import { afterGame } from "../game/panel.js";
import { GameSession } from "../game/session.js";
import { AbortSequence } from "../lib/abort-sequence.js";
import { address } from "../lib/addresses.js";
import { navigate } from "../lib/navigation.js";
import { t } from "../lib/words.js";
import { offerButton } from "../matches/offers.js";
import { connection } from "../net/connection.js";
import { goToNextBoard, team } from "../play/coop.js";
import { fill, h, refill, setText } from "../ui/dom.js";
import { onKeys } from "../ui/shortcuts.js";
import { button, playerLink, playerName } from "../ui/widgets.js";

/** The screen that shows games by their ids, one after another. With `?bare`, only the board. */
export class WatchScreen {
  #panel;
  #games;
  #title;
  #bare;
  #visit;
  #tally = h("span", { class: "tally" });

  /** @param {Visit} visit @param {string} title */
  constructor({ root, query, signal }, title) {
    this.#title = title;
    this.#visit = signal;
    this.#bare = query.has("bare");
    this.#games = new AbortSequence(signal);
    this.#panel = coachedPanel(signal);
    this.#panel.actions = (session) => [
      session.state?.invite && button(t("lobby.next_board"), () => this.#playOn(), "primary"),
      ...afterGame(session),
    ];
    onKeys({ F2: () => this.#playOn() }, signal);
    this.#panel.element.classList.toggle("bare", this.#bare);
    fill(this.#panel.lead, about(title));
    fill(this.#panel.hud.middle, this.#tally);
    fill(root, this.#bare && h("h1", { class: "unseen" }, title), this.#panel.element);
  }

  /** @param {string} game @param {string} [followed] Whom the bare view names, among a team. */
  show(game, followed) {
    const signal = this.#games.next();
    const session = GameSession.watch(game, signal);
    this.#panel.show(session);
    const showStage = () => session.state && !this.#bare && setText(this.#tally, stageOf(session));
    connection.changed.on(showStage, signal);
    session.failed.on(() => this.#showNobody(), signal);
    session.changed.on(({ cells }) => {
      const { state, seated } = session;
      if (!state) return;
      showStage();
      if (cells) return;
      const named = state.players.find(({ id }) => id === followed) ?? state.players[0];
      if (this.#bare) fill(this.#tally, playerName(named));
      refill(this.#panel.lead, whoPlays(state));
      refill(this.#panel.aside, !seated && spectatorLinks(state));
    }, signal);
    return { session, signal, prompt: this.#panel.prompt };
  }

  /** @param {Child} reason */
  wait(reason) {
    this.#games.next();
    this.#panel.clear(reason);
    this.#showNobody();
  }

  #showNobody() {
    fill(this.#panel.lead, about(this.#title));
    fill(this.#panel.aside);
  }

  /** After one's own game: the team's next board, or the same board again. */
  #playOn() {
    const { state, seated, ended } = this.#panel.session ?? {};
    if (!state || !seated || !ended) return;
    if (state.invite) return goToNextBoard(state.game, this.#visit);
    navigate(address("retry", { game: state.game }));
  }
}

/** @param {GameSession} session */
function stageOf({ state, seated, ended }) {
  if (ended) return t("lobby.ended");
  if (seated) return t("lobby.your_game");
  if (!connection.online) return t("game.offline");
  if (state?.status === "paused") return t("lobby.paused");
  return state?.status === "ready" ? t("lobby.not_begun") : t("lobby.in_progress");
}

/** @param {Omit<GameState, "rows">} game */
function whoPlays(game) {
  const [player] = game.players;
  const href = address("follow", { player: player.id });
  const follow =
    game.seat === undefined && href !== location.pathname && h("a", { href }, t("lobby.follow"));
  if (game.rules.shared) return team(game, follow);
  return about(
    playerLink(player.id, player),
    h("p", {}, describeKind(game)),
    follow,
    offerButton(player, game.level),
  );
}

/** @param {Omit<GameState, "rows">} game */
function spectatorLinks({ race }) {
  const links = [
    race && h("a", { href: address("race", { race }) }, t("lobby.back_to_race")),
    h("a", { href: address("live") }, t("lobby.all_games")),
    h("a", { href: "?bare" }, t("lobby.bare_view")),
  ];
  const items = links.map((link) => link && h("li", {}, link));
  return h("ul", { class: "reminder" }, items);
}
