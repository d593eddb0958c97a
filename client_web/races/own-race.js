/**
 * The page's one subscription to a race: the race on the screen, or else the one in which the
 * player has a seat, so that they keep their place in it and can be called back.
 */
/** @import { RaceState, Request } from "../protocol.js" */
import { AbortSequence } from "../lib/abort-sequence.js";
import { address } from "../lib/addresses.js";
import { navigate } from "../lib/navigation.js";
import { every } from "../lib/timers.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { follow } from "../net/follow.js";
import { h } from "../ui/dom.js";
import { linkButton } from "../ui/widgets.js";
import { caller } from "./call.js";
import { isHost, isMember, ownSeat } from "./racers.js";
import { eventSeat, forgetSeat, hosted, recent, recentSeat, seat } from "./seat.js";

const CHECK_MS = 60_000;

const subscriptions = new AbortSequence(new AbortController().signal);
let onScreen = false;

/**
 * Follows a race for a screen. `failed` rejects if there is no such race.
 * @param {string} race @param {boolean} compact
 * @param {(race: RaceState) => void} listener @param {AbortSignal} signal
 */
export function followOnScreen(race, compact, listener, signal) {
  const current = subscriptions.next();
  /** It is sent again after each reconnection, as it is then. */
  const request = { type: /** @type {const} */ ("watch_race"), race, compact };
  onScreen = true;
  signal.addEventListener("abort", () => {
    onScreen = false;
    followInBackground();
  });
  /** @param {RaceState} state */
  function hear(state) {
    if (state.race !== race) return;
    noteSeat(state);
    if (state.rounds && !state.over && isHost(state) && hosted.read().id !== race) {
      hosted.write({ id: race, name: state.name ?? "" });
    }
    listener(state);
  }
  /** @param {boolean} wanted */
  function setCompact(wanted) {
    if (request.compact === wanted) return;
    request.compact = wanted;
    connection.send(request);
  }
  return { failed: follow(request, "race", hear, current), setCompact };
}

export function followInBackground() {
  if (onScreen) return;
  const [race, signal] = [recentSeat(), subscriptions.next()];
  if (!race) return;
  const call = caller(signal);
  every(CHECK_MS, () => recentSeat() === race || followInBackground(), signal);
  /** @param {RaceState} state */
  function hear(state) {
    if (state.race !== race) return;
    call(state);
    if (state.over || !isMember(state) || givesWayToEvent(state)) forget();
    else if (state.next_in_ms !== undefined) noteSeat(state);
  }
  function forget() {
    if (signal.aborted) return;
    forgetSeat(race);
    followInBackground();
  }
  follow({ type: "watch_race", race, compact: true }, "race", hear, signal).catch(forget);
}

/** Only one race can be followed, and a finished match matters less. @param {RaceState} state */
function givesWayToEvent(state) {
  const done = state.match && state.status === "finished" && !ownSeat(state)?.wants_rematch;
  return done && recent(eventSeat);
}

/** @param {RaceState} state */
function noteSeat(state) {
  if (state.over || !isMember(state)) return forgetSeat(state.race);
  const until = Date.now() + (state.next_in_ms ?? 0);
  for (const kept of state.rounds ? [seat, eventSeat] : [seat]) {
    const { id, seenAt } = kept.read();
    if (id !== state.race || until - seenAt > CHECK_MS) {
      kept.write({ id: state.race, seenAt: until });
    }
  }
}

export function waysBack() {
  const [race, { id, name }] = [recentSeat(), hosted.read()];
  const links = [];
  if (race) links.push(linkButton(t("races.back_to_yours"), address("race", { race }), "primary"));
  if (id && id !== race) {
    const named = name && [" · ", h("bdi", {}, name)];
    links.push(h("a", { href: address("race", { race: id }) }, t("races.results"), named));
  }
  return links;
}

/** @param {string} race */
export async function leaveRace(race) {
  const { round } = await connection.ask({ type: "leave_race", race }, "race");
  forgetSeat(race);
  if (hosted.read().id === race && !round) hosted.write({ id: "" });
  navigate(address("races"));
}

/** The new state reaches the screen through the subscription. @param {Request} request */
export async function changeRace(request) {
  await connection.ask(request, "race");
}
