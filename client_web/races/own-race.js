import { address } from "../lib/addresses.js";
import { navigate } from "../lib/navigation.js";
import { Stored } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { linkButton } from "../ui/widgets.js";

const REMEMBERED_MS = 30 * 60_000;

const seat = new Stored("race", { id: "", seenAt: 0 });

/** Keeps the way back to a race in which this browser has a seat. @param {string} id @param {boolean} seated */
export function noteSeat(id, seated) {
  if (seated) seat.write({ id, seenAt: Date.now() });
  else if (seat.read().id === id) seat.write({ id: "" });
}

export function wayBack() {
  const { id, seenAt } = seat.read();
  const recent = id && Date.now() - seenAt < REMEMBERED_MS;
  return recent && linkButton(t("races.back_to_yours"), address("race", { race: id }), "primary");
}

/** @param {string} race */
export function leaveRace(race) {
  connection.send({ type: "leave_race", race });
  noteSeat(race, false);
  navigate(address("races"));
}
