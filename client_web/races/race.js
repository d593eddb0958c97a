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

/** One race: the viewer's board while they race, and the room at all other times. @param {Visit} visit */
export default function race({ root, params, signal }) {
  const views = new AbortSequence(signal);
  /** @type {{name: string, update: (race: RaceState) => void} | undefined} */
  let view;

  /** The round that the viewer has finished and left for the standings. */
  let doneWith = 0;

  /** @param {RaceState} state */
  function show(state) {
    if (state.race !== params.race) return;
    const seated = ownSeat(state) !== undefined;
    const underWay = state.status === "countdown" || state.status === "running";
    const racing = seated && underWay && state.round !== doneWith;
    const name = racing ? `round ${state.round}` : `room ${seated}`;
    if (view?.name !== name) {
      noteSeat(state.race, seated);
      const viewSignal = views.next();
      view = {
        name,
        update: racing
          ? racingScreen(root, state, showStandings, viewSignal)
          : room(root, state, viewSignal),
      };
    }
    view.update(state);
  }

  /** @param {RaceState} state */
  function showStandings(state) {
    doneWith = state.round;
    show(state);
  }
  return follow({ type: "watch_race", race: params.race }, "race", show, signal);
}
