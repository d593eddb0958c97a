/** What quick match does on every screen. Whatever draws is loaded when it is first needed. */
import { AbortSequence } from "../lib/abort-sequence.js";
import { connection } from "../net/connection.js";
import { follow } from "../net/follow.js";
import { lazily } from "../ui/dom.js";
import { preferences } from "./preferences.js";
import { search } from "./search.js";

const always = new AbortController().signal;
const [subscriptions, challenges] = [new AbortSequence(always), new AbortSequence(always)];
let takesOffers = false;

export function startMatchmaking() {
  search.listen();
  const unshown = new AbortController();
  search.changed.on(() => {
    if (!search.current && !Object.values(search.counts).some(Boolean)) return;
    unshown.abort();
    lazily(() => import("./search-status.js")).then((it) => it.showSearch(), ignore);
  }, unshown.signal);
  const counting = follow(
    { type: "watch_seekers" },
    "seekers",
    ({ counts }) => {
      search.counts = counts;
      search.changed.emit();
    },
    always,
  );
  counting.catch(ignore);

  // Nobody should be called away from a round that they are racing.
  connection.on("race", ({ status, players }) => {
    const seated = players.some(({ player, left }) => player === connection.player?.id && !left);
    if (seated && status === "countdown") search.cancel();
  });
  addEventListener("storage", followOffers);
  followOffers();
  search.resume();
}

/** The server lets a player be offered a match only while a page of theirs listens. */
export function followOffers() {
  if (takesOffers === preferences.read().challenges) return;
  takesOffers = !takesOffers;
  const signal = subscriptions.next();
  challenges.next();
  if (!takesOffers) return;
  const listening = follow(
    { type: "watch_challenges" },
    "challenged",
    (challenged) => {
      const open = challenges.next();
      if (!challenged.challenge) return;
      lazily(() => import("./offers.js")).then((it) => it.showOffer(challenged, open), ignore);
    },
    signal,
  );
  listening.catch(ignore);
}

/** The page works without these, as it has to with a node of an older release. */
function ignore() {}
