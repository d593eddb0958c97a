/** Calling a club to a race, and being called. */
/** @import { ClubCall, ClubState } from "../protocol.js" */
import { flagsOf, sortOf } from "../game/levels.js";
import { address } from "../lib/addresses.js";
import { navigate, navigated } from "../lib/navigation.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { changeRace } from "../races/own-race.js";
import { h, stylesheet } from "../ui/dom.js";
import { isolated } from "../ui/format.js";
import { showUntil } from "../ui/notices.js";
import { button } from "../ui/widgets.js";

stylesheet(import.meta.resolve("../matches/offers.css"));

const SHOWN_MS = 60_000;

/** An unlisted race, at the club's middle level. @param {ClubState} club @param {AbortSignal} signal */
export async function callToRace({ club, name, settings }, signal) {
  const level = settings.levels[Math.floor((settings.levels.length - 1) / 2)];
  const options = { name, level, listed: false, ...flagsOf(sortOf(settings)) };
  const made = await connection.askAsPlayer({ type: "new_race", ...options }, "race", signal);
  const request = /** @type {const} */ ({ type: "call_club", club, race: made.race });
  const { race } = await connection.askAsPlayer(request, "club_call", signal);
  if (race !== made.race) await changeRace({ type: "join_race", race });
  navigate(address("race", { race }));
}

/** A notice, so that it interrupts no game. @param {ClubCall} call */
export function showCall(call) {
  const { by, race } = call;
  const open = new AbortController();
  const href = address("race", { race });
  async function join() {
    await changeRace({ type: "join_race", race });
    navigate(href);
  }
  const text = t("clubs.called", { name: isolated(by), club: isolated(call) });
  const answers = [
    button(t("clubs.join_race"), join),
    button(t("clubs.not_now"), () => open.abort()),
  ];
  showUntil(h("p", { class: "challenge" }, text, answers), open.signal);
  navigated.on(() => location.pathname === href && open.abort(), open.signal);
  setTimeout(() => open.abort(), SHOWN_MS);
}
