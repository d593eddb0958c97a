import { Stored } from "../lib/storage.js";

const REMEMBERED_MS = 30 * 60_000;

/** The race in which this browser has a seat, or which it hosts. */
export const seat = new Stored("race", { id: "", seenAt: 0 });

/** The event in which it has one, which a race played meanwhile must not make it forget. */
export const eventSeat = new Stored("event", { id: "", seenAt: 0 });

/** The last event that this browser hosted. A host who does not play has it in no history. */
export const hosted = new Stored("hosted", { id: "", name: "" });

export function recentSeat() {
  return recent(seat) || recent(eventSeat);
}

/** @param {typeof seat} kept */
export function recent(kept) {
  const { id, seenAt } = kept.read();
  return Date.now() - seenAt < REMEMBERED_MS ? id : "";
}

/** @param {string} race */
export function forgetSeat(race) {
  for (const kept of [seat, eventSeat]) if (kept.read().id === race) kept.write({ id: "" });
}
