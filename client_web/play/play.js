/** @import { Visit } from "../lib/navigation.js" */
/** @import { Size, Sort } from "../game/levels.js" */
/** @import { NewGame } from "../protocol.js" */
/** @import { Resumable } from "./unfinished.js" */
import { preferences } from "../board/preferences.js";
import { coachedPanel } from "../coach/coached-panel.js";
import { welcomeNewcomer } from "../coach/welcome.js";
import { restartButton } from "../game/hud.js";
import { FIRST_LEVEL, flagsOf, isDealable, isRanked, LEVELS, sortOf } from "../game/levels.js";
import { forgetOffline, OfflineSession } from "../game/offline-session.js";
import { afterGame } from "../game/panel.js";
import { GameSession } from "../game/session.js";
import { AbortSequence } from "../lib/abort-sequence.js";
import { address } from "../lib/addresses.js";
import { navigate } from "../lib/navigation.js";
import { settings } from "../lib/settings.js";
import { Stored } from "../lib/storage.js";
import { t, tNodes } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { fill, h } from "../ui/dom.js";
import { messageOf } from "../ui/format.js";
import { isShown, notify, setNotice } from "../ui/notices.js";
import { onKeys } from "../ui/shortcuts.js";
import { failure } from "../ui/states.js";
import { button } from "../ui/widgets.js";
import { choices } from "./choices.js";
import { askForSize } from "./custom-board.js";
import { Pace } from "./pace.js";
import { dismissal, UnfinishedGames } from "./unfinished.js";

/** @typedef {{level: NewGame["level"], size: Size, sort: Sort}} Choice */

/** After this long, a visitor gets a new board instead of the end of their last game. */
const RESULT_KEPT_MS = 30 * 60_000;

const FROM_NEXT_GAME = {
  classic: t("play.guess_next"),
  "no-guess": t("play.no_guess_next"),
  hard: t("play.hard_next"),
};

const current = new Stored(
  "game",
  {
    id: "",
    endedAt: 0,
    level: FIRST_LEVEL,
    noGuess: /** @type {boolean} */ (false),
    hard: /** @type {boolean} */ (false),
    offline: /** @type {boolean} */ (false),
    slot: 0,
  },
  { perTab: true },
);
const custom = new Stored("custom", { width: 24, height: 20, mines: 90 });

/** @param {Visit} visit */
export default function play({ root, query, signal }) {
  let choice = storedChoice();
  const games = new AbortSequence(signal);
  const panel = coachedPanel(signal);
  const pace = new Pace(signal);
  const unfinished = new UnfinishedGames(() => panel.session, goBackTo, signal);
  let dismiss = () => {};
  const menu = choices(choice, {
    level(level) {
      if (level === "custom") askForSize(custom.read(), chooseCustom);
      else if (level === choice.level && underWay()) panel.focus();
      else switchTo({ ...choice, level, size: LEVELS[level] });
    },
    sort(sort) {
      if (sort === "hard" && choice.level === "custom") return notify(t("play.hard_custom"));
      if (!underWay()) return start({ ...choice, sort });
      choose({ ...choice, sort });
      notify(FROM_NEXT_GAME[sort]);
    },
    listed(listed) {
      settings.write({ listed });
      // A game is listed or not for good, so one that is under way is left as it is.
      if (!underWay()) again();
      else notify(listed ? t("play.listed_next") : t("play.unlisted_next"));
    },
    together: () => startTogether(choice, signal),
  });
  menu.ways.append(unfinished.element);
  fill(panel.lead, menu.element);
  fill(panel.hud.middle, restartButton(t("game.new_game"), restart));
  panel.actions = (session) => {
    const next = button(t("play.next_game"), restart, "primary");
    next.classList.add("next-game");
    return [afterGame(session), next].flat();
  };
  fill(panel.aside, reminder());
  panel.prompt.after(pace.element);
  fill(root, h("h1", { class: "unseen" }, t("play.heading")), panel.element);
  onKeys({ F2: restart }, signal);

  function again() {
    start(choice);
  }

  function restart() {
    const { session } = panel;
    if (session instanceof OfflineSession) {
      // Its clock is saved as it is left, so it is forgotten only after that.
      games.next();
      if (current.read().offline) forgetOffline(session.slot);
    } else if (!connection.trouble) dismiss();
    again();
  }

  /** @param {Choice} chosen */
  function switchTo(chosen) {
    start(chosen);
    unfinished.refresh();
  }

  /** @param {Resumable} chosen */
  function goBackTo({ game = "", slot, level }) {
    sayIfKept();
    current.write({ id: game, endedAt: 0, level, offline: !game, slot: slot ?? 0 });
    choice = storedChoice();
    menu.show(choice);
    restore();
    unfinished.refresh();
  }

  /** Where offline and online meet, a player cannot know that the game which they leave is kept. */
  function sayIfKept() {
    if (!panel.session?.state || !panel.session.playable || !underWay()) return;
    if (panel.session.offline) notify(t("play.offline_kept"));
    else if (connection.trouble) notify(t("play.server_game_kept"));
  }

  /** Whether a new game could throw moves away. One that is still loading may have some. */
  function underWay() {
    const { session } = panel;
    if (!session || session.ended) return false;
    const { size, opened, pending, minesLeft } = session;
    return !size || opened > 0 || pending.length > 0 || minesLeft !== size.mines;
  }

  /** @param {Size} size */
  function chooseCustom(size) {
    custom.write(size);
    switchTo({ level: "custom", size, sort: choice.sort === "hard" ? "no-guess" : choice.sort });
  }

  /** @param {Choice} chosen */
  function choose(chosen) {
    choice = chosen;
    const { no_guess: noGuess, hard } = flagsOf(choice.sort);
    current.write({ level: choice.level, noGuess, hard });
    menu.show(choice);
  }

  /** @param {Choice} chosen */
  function start(chosen) {
    sayIfKept();
    choose(chosen);
    current.write({ id: "", endedAt: 0, offline: false });
    if (connection.trouble) return startOffline();
    const leave = games.next();
    const session = mount(GameSession.start(requestFor(choice), leave, choice.size), leave);
    session.changed.on(({ cells }) => !cells && current.write({ id: session.id }), leave);
    session.failed.on((error) => {
      if (session.state) return replaceLostGame();
      const change = button(t("play.change_board"), () => askForSize(choice.size, chooseCustom));
      panel.cover(
        failure(error, choice.level === "custom" ? change : button(t("ui.try_again"), again)),
      );
    }, leave);
  }

  function startOffline() {
    const leave = games.next();
    const session = OfflineSession.deal(choice.level, choice.size, leave);
    mount(session, leave);
    // Until a move is made here, the server's game is still the one to come back to.
    session.changed.on(
      ({ made }) => made && current.write({ id: "", offline: true, slot: session.slot }),
      leave,
    );
  }

  /** A board that nobody has touched becomes whichever kind can be played now. */
  function followConnection() {
    const { session } = panel;
    if (!session || session.pending.length) return;
    if (session.offline) {
      hideReconnecting();
      if (connection.online && !current.read().offline) restore();
    } else if (connection.trouble && !session.state) {
      startOffline();
    }
  }

  /** Shows the game that this tab had, or else a new one. */
  function restore() {
    const { id, endedAt, offline, slot } = current.read();
    const leave = games.next();
    const saved = offline && OfflineSession.resume(slot, leave);
    if (saved) mount(saved, leave);
    else if (!id || (endedAt && Date.now() - endedAt >= RESULT_KEPT_MS)) again();
    else if (connection.trouble) startOffline();
    else resume(id);
  }

  /** @param {string} id */
  function resume(id) {
    current.write({ id }); // A new tab takes the game as its own.
    const leave = games.next();
    mount(GameSession.watch(id, leave), leave).failed.on(replaceLostGame, leave);
  }

  function replaceLostGame() {
    // A phone has room for one notice, and the loss of the player is the reason for this one.
    if (!isShown(t("app.player_replaced"))) notify(t("play.game_gone"));
    again();
  }

  /** @param {GameSession} session @param {AbortSignal} leave */
  function mount(session, leave) {
    panel.show(session);
    if (session.offline) hideReconnecting();
    pace.attach(session, leave);
    unfinished.show();
    dismiss = dismissal(session, leave, unfinished);
    session.changed.on(({ ended }) => {
      // The browser signed in as another player, who has no seat in this game.
      if (session.state && !session.seated) return again();
      if (ended && current.read().id === session.id) current.write({ endedAt: Date.now() });
      if (session.ended) menu.show(choice);
    }, leave);
    return session;
  }

  const { id, offline } = current.read();
  welcomeNewcomer(panel, !id && !offline, signal);
  const asked = choiceIn(query);
  // Or a reload would start another game.
  if (asked) history.replaceState(null, "", address("play"));
  if (asked && (asked.level !== choice.level || asked.sort !== choice.sort)) start(asked);
  else restore();
  connection.changed.on(followConnection, signal);
  // The next screen may be waiting for the server.
  signal.addEventListener(
    "abort",
    () => connection.banned || setNotice("connection", connection.trouble),
  );
  if (connection.online) unfinished.refresh();
}

/** An offline game says so itself, and waits for no server. */
function hideReconnecting() {
  if (connection.trouble === t("net.reconnecting")) setNotice("connection", "");
}

/** The level that a link asks for, as an empty ranking's does. @param {URLSearchParams} query @returns {Choice | undefined} */
function choiceIn(query) {
  const level = query.get("level") ?? "";
  if (!isRanked(level)) return undefined;
  const sort = query.has("mode") ? sortOf(flagsOf(query.get("mode"))) : storedChoice().sort;
  return { level, size: LEVELS[level], sort };
}

/** @returns {Choice} */
function storedChoice() {
  const { level, noGuess, hard } = current.read();
  const sort = sortOf({ no_guess: noGuess, hard: hard && level !== "custom" });
  if (level === "custom" && isDealable(custom.read())) return { level, size: custom.read(), sort };
  const ranked = isRanked(level) ? level : "intermediate";
  return { level: ranked, size: LEVELS[ranked], sort };
}

/** @param {Choice} choice @returns {NewGame} */
function requestFor({ level, size, sort }) {
  const { listed } = settings.read();
  return { type: "new_game", level, ...flagsOf(sort), listed, ...(level === "custom" && size) };
}

/** @param {Choice} choice @param {AbortSignal} signal */
async function startTogether(choice, signal) {
  try {
    const { game } = await connection.askWithRetry(
      { ...requestFor(choice), coop: true },
      "game",
      signal,
    );
    navigate(address("watch", { game }));
  } catch (error) {
    if (!signal.aborted) notify(messageOf(error));
  }
}

function reminder() {
  const bold = (/** @type {string} */ text) => h("b", {}, text);
  const { swapButtons, leftChords, noFlags } = preferences.read();
  const buttons = [t("play.click"), t("play.right_click")];
  const [reveal, flag] = swapButtons ? buttons.reverse() : buttons;
  const chord = leftChords && !swapButtons ? t("play.click_number") : t("play.both_buttons");
  const lines = [
    tNodes("play.tip_reveal", { gesture: bold(reveal) }),
    !noFlags && tNodes("play.tip_flag", { gesture: bold(flag) }),
    !noFlags && tNodes("play.tip_chord", { gesture: bold(chord) }),
    tNodes("play.tip_restart", { key: bold("F2") }),
  ].map((line) => line && h("li", {}, line));
  const more = h("li", {}, h("a", { href: address("learn") }, t("play.how_to_play")));
  return h("ul", { class: "reminder" }, lines, more);
}
