/** @import { PuzzleRecord } from "../protocol.js" */
import { language } from "../lib/words.js";
import { connection } from "../net/connection.js";

const relative = new Intl.RelativeTimeFormat(language);

/** A record is only shown beside something else, so a failure gives none. @param {AbortSignal} signal */
export function fetchRecord(signal) {
  return connection
    .askWithRetry({ type: "puzzle_record" }, "puzzle_record", signal)
    .catch(() => undefined);
}

/** @param {Pick<PuzzleRecord, "rating" | "provisional">} record */
export function shownRating({ rating, provisional }) {
  return provisional ? `${rating}?` : `${rating}`;
}

/** Such as "in 3 days". @param {number} ms */
export function fromNow(ms) {
  const minutes = Math.max(1, Math.round(ms / 60_000));
  if (minutes < 60) return relative.format(minutes, "minute");
  const hours = Math.round(minutes / 60);
  return hours < 24
    ? relative.format(hours, "hour")
    : relative.format(Math.round(hours / 24), "day");
}
