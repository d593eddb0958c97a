/** @import { Visit } from "../lib/navigation.js" */

import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { follow } from "../net/follow.js";
import { Refusal } from "../net/refusal.js";
import { empty, failure } from "../ui/states.js";
import { WatchScreen } from "./watch-screen.js";

/** Whatever one player is playing. @param {Visit} visit */
export default function followPlayer(visit) {
  const screen = new WatchScreen(visit, t("lobby.following"));
  /** @type {string | undefined} */
  let shown;
  connection.on(
    "error",
    (error) => {
      const deleted = error.ref === undefined && error.phrase?.key === "players.missing";
      if (deleted) screen.wait(failure(new Refusal(error)));
    },
    visit.signal,
  );
  return follow(
    { type: "follow", player: visit.params.player },
    "playing",
    ({ game = "", player: { name }, elsewhere }) => {
      if ((elsewhere ?? game) === shown) return;
      shown = elsewhere ?? game;
      if (game && !elsewhere) return void screen.show(game, visit.params.player);
      const title = {
        race: t("lobby.gone_to_race", { name }),
        daily: t("lobby.gone_to_daily", { name }),
        challenge: t("lobby.gone_to_challenge", { name }),
        club: t("lobby.gone_to_club", { name }),
        none: t("lobby.waiting_for", { name }),
      }[elsewhere ?? "none"];
      const advice = elsewhere ? t("lobby.board_hidden") : t("lobby.their_next_game");
      screen.wait(empty(title, advice, null));
    },
    visit.signal,
  );
}
