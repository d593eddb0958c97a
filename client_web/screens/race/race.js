/** @import { Visit } from "../../app/router.js" */
/** @import { RaceState } from "../../protocol.js" */
import { Succession } from "../../app/succession.js";
import { follow } from "../../net/follow.js";
import { stylesheet } from "../../ui/dom.js";
import { ownSeat } from "./racers.js";
import { room } from "./room.js";
import { track } from "./track.js";

await stylesheet(import.meta.resolve("./race.css"));

/** One race: the track while the viewer races, and the room at all other times. @param {Visit} visit */
export default function race({ root, params, signal }) {
  const scenes = new Succession(signal);
  /** @type {{name: string, update: (race: RaceState) => void} | undefined} */
  let scene;

  /** @param {RaceState} state */
  function show(state) {
    if (state.race !== params.race) return;
    const racing = ownSeat(state) && (state.status === "countdown" || state.status === "running");
    const name = racing ? `round ${state.round}` : "room";
    if (scene?.name !== name) {
      scene = { name, update: (racing ? track : room)(root, state, scenes.next()) };
    }
    scene.update(state);
  }
  return follow({ type: "watch_race", race: params.race }, "race", show, signal);
}
