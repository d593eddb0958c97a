/** @import { Visit } from "../lib/navigation.js" */
import { WatchScreen } from "./watch-screen.js";

/** Any game, by its link. Its own players can play it here. @param {Visit} visit */
export default function watch(visit) {
  new WatchScreen(visit, "Watch a game").show(visit.params.game);
}
