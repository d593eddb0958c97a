import { sound } from "../game/sound.js";
import { address, screenAt } from "../lib/addresses.js";
import { navigate } from "../lib/navigation.js";
import { followInBackground } from "./own-race.js";
import { seat } from "./seat.js";

/**
 * Takes a player who is waiting to their match. One who is busy on another screen is called.
 * @param {{race: string, chosen: boolean}} match
 */
export function enterMatch({ race, chosen }) {
  seat.write({ id: race, seenAt: Date.now() });
  const screen = screenAt(location)?.screen;
  if (!chosen && screen !== "races" && screen !== "race") return followInBackground();
  if (!chosen) sound("won");
  navigate(address("race", { race }));
}
