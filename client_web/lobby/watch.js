/** @import { Visit } from "../lib/navigation.js" */
/** @import { GameSession } from "../game/session.js" */

import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { follow } from "../net/follow.js";
import { keepUpWithTeam } from "../play/coop.js";
import { h, setText } from "../ui/dom.js";
import { WatchScreen } from "./watch-screen.js";

/** Any game, by its link. Its own players can play it here. @param {Visit} visit */
export default function watch(visit) {
  const { game } = visit.params;
  const { session, signal, prompt } = new WatchScreen(visit, t("lobby.watch")).show(game);
  let [withTeam, withPlayer] = [false, false];
  session.changed.on(() => {
    const { state, seated, ended } = session;
    if (!withTeam && state?.invite && ended) {
      withTeam = true;
      keepUpWithTeam(game, signal);
    }
    // Followers hear only of listed games, so only there does another game mean a later one.
    if (!withPlayer && state?.listed && !state.rules.shared && !seated && !ended) {
      withPlayer = true;
      tellWhenPlayerMovesOn(session, state.players[0].id, prompt, signal);
    }
  }, signal);
}

/**
 * Puts a link to the player's new game in the prompt's place.
 * @param {GameSession} session @param {string} player @param {HTMLElement} prompt @param {AbortSignal} signal
 */
function tellWhenPlayerMovesOn(session, player, prompt, signal) {
  const link = h("a", { href: address("follow", { player }) + location.search });
  const note = h("p", { class: "prompt", hidden: true }, link);
  prompt.after(note);
  let movedOn = false;
  function draw() {
    prompt.hidden = movedOn && !session.ended && !session.state?.race;
    note.hidden = !prompt.hidden;
  }
  session.changed.on(draw, signal);
  const following = follow(
    { type: "follow", player },
    "playing",
    ({ game, elsewhere, player: { name } }) => {
      movedOn = Boolean(elsewhere) || (game !== undefined && game !== session.id);
      setText(link, t("lobby.moved_on", { name }));
      draw();
    },
    signal,
  );
  following.catch(() => {}); // The player has been deleted, and the game says so itself.
}
