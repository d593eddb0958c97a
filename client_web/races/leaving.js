/** @import { RaceState } from "../protocol.js" */
import { t } from "../lib/words.js";
import { confirmFirst } from "../ui/confirm.js";
import { isolated } from "../ui/format.js";
import { leaveRace } from "./own-race.js";
import { hasBoard, isHost } from "./racers.js";

/** What leaving would cost the viewer that they cannot get back. @param {RaceState} race */
function costOfLeaving(race) {
  const run = race.match ? t("matches.leave_warning") : t("races.leave_warning");
  const costs = hasBoard(race) && !race.winner ? [run] : [];
  if (race.rounds && isHost(race) && !race.over) {
    const others = race.players.filter(({ player, bot }) => !bot && player !== race.host);
    const heir = others.find(({ away }) => !away) ?? others[0];
    costs.push(heir ? t("races.heir_warning", { name: isolated(heir) }) : t("races.no_heir"));
  }
  return costs.join(" ");
}

/** The one way out of a race, which asks first if it has a cost. @param {RaceState} race @param {AbortSignal} subject */
export function askToLeave(race, subject) {
  const [cost, leave] = [costOfLeaving(race), () => leaveRace(race.race)];
  if (!cost) return leave();
  return confirmFirst(t("races.leave_title"), cost, t("races.leave"), leave, subject);
}
