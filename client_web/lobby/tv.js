/** @import { Visit } from "../lib/navigation.js" */
import { t } from "../lib/words.js";
import { pollLobby } from "../net/follow.js";
import { empty } from "../ui/states.js";
import { WatchScreen } from "./watch-screen.js";

const ENDING_SHOWN_MS = 2500;
/** How long a still game stays on: while its player is at the board, and once they have left it. */
const THINKING_MS = 120_000;
const LEFT_MS = 10_000;

/** The most interesting live game, until it ends or is left, and then the next. @param {Visit} visit */
export default function tv(visit) {
  const screen = new WatchScreen(visit, t("lobby.tv"));
  /** @type {string | undefined} */
  let shown;
  let playing = false;
  let changedAt = -Infinity;

  /** @param {string} game */
  function switchTo(game) {
    const { session, signal } = screen.show(game);
    [playing, changedAt] = [true, performance.now()];
    session.failed.on(() => (changedAt = -Infinity), signal);
    session.changed.on(({ cells, update }) => {
      if (cells && !update) return;
      [playing, changedAt] = [session.state?.status === "playing", performance.now()];
    }, signal);
  }

  return pollLobby(({ games }) => {
    const stillMs = games.some(({ game }) => game === shown) ? THINKING_MS : LEFT_MS;
    if (performance.now() - changedAt < (playing ? stillMs : ENDING_SHOWN_MS)) return;
    const next = (games.find(({ game }) => game !== shown) ?? games[0])?.game ?? "";
    if (next === shown) return;
    shown = next;
    if (next) return switchTo(next);
    changedAt = -Infinity;
    screen.wait(empty(t("lobby.nobody"), t("lobby.next_game"), null));
  }, visit.signal);
}
