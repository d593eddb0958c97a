/** @import { Visit } from "../lib/navigation.js" */
import { follow } from "../net/follow.js";
import { empty } from "../ui/states.js";
import { WatchScreen } from "./watch-screen.js";

/** Whatever one player is playing. @param {Visit} visit */
export default function followPlayer(visit) {
  const screen = new WatchScreen(visit, "Following");
  /** @type {string | undefined} */
  let shown;
  return follow(
    { type: "follow", player: visit.params.player },
    "playing",
    ({ game = "", player }) => {
      if (game === shown) return;
      shown = game;
      if (game) screen.show(game);
      else screen.wait(empty(`Waiting for ${player.name}`, "Their next game appears here.", null));
    },
    visit.signal,
  );
}
