/** Seconds to a hundredth, never rounded up. @param {number} ms */
export function seconds(ms) {
  return (Math.floor(ms / 10) / 100).toFixed(2);
}

/** @param {number} share From 0 to 1. */
export function percent(share) {
  return `${Math.round(share * 100)}%`;
}

/** @param {number} ms Since 1970. */
export function date(ms) {
  return new Date(ms).toLocaleDateString(undefined, { dateStyle: "medium" });
}

/** A span in its two largest units, such as "3 h 12 min". @param {number} ms */
export function duration(ms) {
  const minutes = Math.max(1, Math.round(ms / 60_000));
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** @param {number} count @param {string} noun */
export function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} text */
export function capitalized(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
