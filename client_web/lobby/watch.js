/** @import { Visit } from "../lib/navigation.js" */

import { t } from "../lib/words.js";
import { WatchScreen } from "./watch-screen.js";

/** Any game, by its link. Its own players can play it here. @param {Visit} visit */
export default function watch(visit) {
  new WatchScreen(visit, t("lobby.watch")).show(visit.params.game);
}
