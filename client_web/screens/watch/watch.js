/** @import { Visit } from "../../app/router.js" */
import { Theatre } from "./theatre.js";

/** Any game, by its link. Its own players can play it here. @param {Visit} visit */
export default function watch(visit) {
  new Theatre(visit, "Watch a game").show(visit.params.game);
}
