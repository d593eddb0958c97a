/** @import { Visit } from "../lib/navigation.js" */

import { t } from "../lib/words.js";
import { follow } from "../net/follow.js";
import { empty } from "../ui/states.js";
import { WatchScreen } from "./watch-screen.js";

/** Whatever one player is playing. @param {Visit} visit */
export default function followPlayer(visit) {
  const screen = new WatchScreen(visit, t("lobby.following"));
  /** @type {string | undefined} */
  let shown;
  return follow(
    { type: "follow", player: visit.params.player },
    "playing",
    ({ game = "", player }) => {
      if (game === shown) return;
      shown = game;
      if (game) screen.show(game);
      else
        screen.wait(
          empty(t("lobby.waiting_for", { name: player.name }), t("lobby.their_next_game"), null),
        );
    },
    visit.signal,
  );
}
