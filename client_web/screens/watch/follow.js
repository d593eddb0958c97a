/** @import { Visit } from "../../app/router.js" */
import { follow } from "../../net/follow.js";
import { empty } from "../../ui/states.js";
import { Theatre } from "./theatre.js";

/** Whatever one player is playing. @param {Visit} visit */
export default function followPlayer(visit) {
  const theatre = new Theatre(visit, "Following");
  /** @type {string | undefined} */
  let shown;
  return follow(
    { type: "follow", player: visit.params.player },
    "playing",
    ({ game = "", player }) => {
      if (game === shown) return;
      shown = game;
      if (game) theatre.show(game);
      else theatre.wait(empty(`Waiting for ${player.name}`, "Their next game appears here.", null));
    },
    visit.signal,
  );
}
