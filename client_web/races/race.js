/** @import { Visit } from "../lib/navigation.js" */
/** @import { RaceState } from "../protocol.js" */
import { AbortSequence } from "../lib/abort-sequence.js";
import { follow } from "../net/follow.js";
import { stylesheet } from "../ui/dom.js";
import { noteSeat } from "./own-race.js";
import { ownSeat } from "./racers.js";
import { racingScreen } from "./racing.js";
import { room } from "./room.js";

await stylesheet(import.meta.resolve("./race.css"));

/** One race: the track while the viewer races, and the room at all other times. @param {Visit} visit */
export default function race({ root, params, signal }) {
  const scenes = new AbortSequence(signal);
  /** @type {{name: string, update: (race: RaceState) => void} | undefined} */
  let scene;

  /** The round whose track the viewer has stepped off, having finished it. */
  let doneWith = 0;

  /** @param {RaceState} state */
  function show(state) {
    if (state.race !== params.race) return;
    const seated = ownSeat(state) !== undefined;
    const underWay = state.status === "countdown" || state.status === "running";
    const racing = seated && underWay && state.round !== doneWith;
    const name = racing ? `round ${state.round}` : `room ${seated}`;
    if (scene?.name !== name) {
      noteSeat(state.race, seated);
      const stage = scenes.next();
      scene = {
        name,
        update: racing ? racingScreen(root, state, stepOff, stage) : room(root, state, stage),
      };
    }
    scene.update(state);
  }

  /** @param {RaceState} state */
  function stepOff(state) {
    doneWith = state.round;
    show(state);
  }
  return follow({ type: "watch_race", race: params.race }, "race", show, signal);
}
