import { Stored } from "../lib/storage.js";

const REMEMBERED_MS = 30 * 60_000;

/** The race in which this browser has a seat, or which it hosts. */
export const seat = new Stored("race", { id: "", seenAt: 0 });

/** The last event that this browser hosted. A host who does not play has it in no history. */
export const hosted = new Stored("hosted", { id: "", name: "" });

export function recentSeat() {
  const { id, seenAt } = seat.read();
  return Date.now() - seenAt < REMEMBERED_MS ? id : "";
}
