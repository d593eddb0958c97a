/** @import { Visit } from "../lib/navigation.js" */

import { t } from "../lib/words.js";
import { pollLobby } from "../net/follow.js";
import { empty } from "../ui/states.js";
import { WatchScreen } from "./watch-screen.js";

const ENDING_SHOWN_MS = 2500;
const STILL_MS = 20_000;

/** The most interesting live game, until it ends or goes still, and then the next. @param {Visit} visit */
export default function tv(visit) {
  const screen = new WatchScreen(visit, t("lobby.tv"));
  /** @type {string | undefined} */
  let shown;
  let stayUntil = 0;

  /** @param {string} game */
  function tuneTo(game) {
    const { session, signal } = screen.show(game);
    stayUntil = performance.now() + STILL_MS;
    session.failed.on(() => (stayUntil = 0), signal);
    session.changed.on(({ cells, update }) => {
      const stay = session.state?.status === "playing" ? STILL_MS : ENDING_SHOWN_MS;
      if (update || !cells) stayUntil = performance.now() + stay;
    }, signal);
  }

  return pollLobby(({ games }) => {
    if (performance.now() < stayUntil) return;
    const next = (games.find(({ game }) => game !== shown) ?? games[0])?.game ?? "";
    if (next === shown) return;
    shown = next;
    if (next) tuneTo(next);
    else screen.wait(empty(t("lobby.nobody"), t("lobby.next_game"), null));
  }, visit.signal);
}
