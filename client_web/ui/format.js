import { language, t } from "../lib/words.js";

/** @param {number} digits */
const fixed = (digits) =>
  new Intl.NumberFormat(language, {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    useGrouping: false,
  });
const DECIMALS = [fixed(0), fixed(1), fixed(2)];
const PERCENT = new Intl.NumberFormat(language, { style: "percent" });
// The browser's own variant of the language, since en-GB and en-US order a date differently.
// A tag such as "en-US@posix" would make `Intl` throw, so only language and region are taken.
const VARIANT = new RegExp(`^${language}-[A-Za-z]{2}\\b`);
const REGION = navigator.languages.map((tag) => VARIANT.exec(tag)?.[0]).find(Boolean) ?? language;
const DATE = new Intl.DateTimeFormat(REGION, { dateStyle: "medium", timeZone: "UTC" });

/** @param {number} value @param {0 | 1 | 2} [digits] */
export function decimal(value, digits = 2) {
  return DECIMALS[digits].format(value);
}

/** Seconds to a hundredth, never rounded up. @param {number} ms */
export function seconds(ms) {
  return decimal(Math.floor(ms / 10) / 100);
}

/** Such as "12.34 s". @param {number} ms */
export function secondsWithUnit(ms) {
  return t("ui.seconds", { seconds: seconds(ms) });
}

/** Rounded down, so that only the whole reads 100%. @param {number} share From 0 to 1. */
export function percent(share) {
  return PERCENT.format(Math.floor(share * 100 + 1e-9) / 100);
}

/** By UTC, as the rankings and the daily count days, so that a game has one date. @param {number} ms Since 1970. */
export function date(ms) {
  return DATE.format(ms);
}

/** A day of the server's calendar, which is the same in every time zone. @param {string} day YYYY-MM-DD @param {Intl.DateTimeFormatOptions} [style] */
export function utcDay(day, style = { dateStyle: "medium" }) {
  return new Date(day).toLocaleDateString(REGION, { ...style, timeZone: "UTC" });
}

/** A span in its two largest units, such as "3 h 12 min". @param {number} ms */
export function duration(ms) {
  const minutes = Math.max(1, Math.round(ms / 60_000));
  if (minutes < 60) return t("ui.minutes", { minutes });
  return t("ui.hours_minutes", { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {{name: string}} player */
export function shownName({ name }) {
  // The server sends these words in place of the name, and no player may take them.
  return /^Deleted player$/.test(name) ? t("players.gone") : name;
}

/** So that a name's script cannot reorder the sentence. @param {{name: string}} player */
export function isolated(player) {
  return `\u2068${shownName(player)}\u2069`;
}
