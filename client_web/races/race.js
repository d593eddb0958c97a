/** @import { Visit } from "../lib/navigation.js" */
/** @import { RaceState } from "../protocol.js" */

import { AbortSequence } from "../lib/abort-sequence.js";
import { showReactions } from "../matches/reactions.js";
import { stylesheet } from "../ui/dom.js";
import { matchRoom } from "./match-room.js";
import { followOnScreen } from "./own-race.js";
import { projector } from "./projector.js";
import { isHost, ownSeat } from "./racers.js";
import { racingScreen } from "./racing.js";
import { room } from "./room.js";

// All at once, so that the countdown waits for one round trip. A later sheet may overrule an earlier.
const SHEETS = ["duel", "race-clock", "podium", "standings", "room", "racing", "projector"];
for (const name of SHEETS) stylesheet(import.meta.resolve(`./${name}.css`));

/** One race: the viewer's board while they race, and the room at all other times. @param {Visit} visit */
export default function race({ root, params, query, signal }) {
  const views = new AbortSequence(signal);
  const bare = query.has("bare");
  const projecting = bare || query.has("projector");
  /** @type {{name: string, update: (race: RaceState) => void} | undefined} */
  let view;
  /** The round that the viewer has finished and left for the standings. */
  let doneWith = 0;
  let wantsEveryone = false;

  /** @param {RaceState} state */
  function show(state) {
    const own = ownSeat(state);
    const dealt = state.status === "countdown" ? own : state.status === "running" && own?.game;
    const decided = state.winner && own?.status !== "playing";
    // A projector is someone's stream or wall, even if that browser also races in another tab.
    const racing = dealt && !decided && state.round !== doneWith && !projecting;
    const name = racing ? `round ${state.round}` : "room";
    if (view?.name !== name) {
      const gone = views.next();
      if (racing) view = { name, update: racingScreen(root, state, showStandings, gone) };
      else if (projecting) view = { name, update: projector(root, state, bare, gone) };
      else if (state.match) view = { name, update: matchRoom(root, state, showBoard, gone) };
      else view = { name, update: room(root, state, showEveryone, gone) };
    }
    view.update(state);
    setCompact(!isHost(state) && (Boolean(racing) || !(projecting || wantsEveryone)));
  }

  /** @param {RaceState} state */
  function showStandings(state) {
    doneWith = state.round;
    show(state);
  }

  /** @param {RaceState} state */
  function showBoard(state) {
    doneWith = 0;
    show(state);
  }

  function showEveryone() {
    wantsEveryone = true;
    setCompact(false);
  }

  if (!bare) showReactions(params.race, signal);
  const { failed, setCompact } = followOnScreen(params.race, !projecting, show, signal);
  return failed;
}
