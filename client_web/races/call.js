/** @import { RaceState } from "../protocol.js" */
import { sound } from "../game/sound.js";
import { AbortSequence } from "../lib/abort-sequence.js";
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { h } from "../ui/dom.js";
import { notify, showUntil } from "../ui/notices.js";
import { showInTitle } from "../ui/title.js";
import { linkButton } from "../ui/widgets.js";
import { hasBoard, isUnderWay, ownSeat } from "./racers.js";

const JOINED_MS = 10_000;

/** Tells a player who is on another screen what their race needs of them. @param {AbortSignal} signal */
export function caller(signal) {
  const calls = new AbortSequence(signal);
  /** @type {RaceState | undefined} */
  let last;
  let calledFor = 0;
  /** @param {RaceState} race */
  return (race) => {
    const [own, before] = [ownSeat(race), last && ownSeat(last)];
    const needed = hasBoard(race) && !race.winner;
    // Progress while they are here means that they are playing in another tab.
    const playing = before?.game && own?.game === before.game && own.progress > before.progress;
    const text = race.status === "countdown" ? t("races.call") : t("races.running");
    if (race.removed) {
      notify(t("races.removed_notice"));
    } else if (race.start_missed && last && !last.start_missed) {
      notify(race.over ? t("races.too_few_came") : t("races.start_missed"));
    } else if (needed && calledFor !== race.round) {
      calledFor = race.round;
      call(race.race, text, calls.next());
    } else if (playing || (last && isUnderWay(last) && !needed)) {
      calls.next();
    } else if (needed && last?.status !== race.status) {
      showCall(race.race, text, calls.next());
    } else if (!needed && last && race.seats > last.seats && race.host === connection.player?.id) {
      const shown = calls.next();
      setTimeout(() => shown.aborted || calls.next(), JOINED_MS);
      call(race.race, t("races.joined", { count: race.seats }), shown);
    }
    last = race;
  };
}

/** A notice with a link, the tab's title and a sound. @param {string} race @param {string} text @param {AbortSignal} signal */
function call(race, text, signal) {
  showCall(race, text, signal);
  sound("won");
}

/** @param {string} race @param {string} text @param {AbortSignal} signal */
function showCall(race, text, signal) {
  const link = linkButton(t("races.go_to_it"), address("race", { race }));
  link.classList.add("quiet");
  showUntil(h("p", {}, text, " ", link), signal);
  showInTitle(text, signal);
}
