/** @import { Cost } from "../protocol.js" */
/** @import { Child } from "../ui/dom.js" */
import { t } from "../lib/words.js";
import { h, stylesheet } from "../ui/dom.js";
import { decimal } from "../ui/format.js";
import { PATTERNS } from "./patterns.js";

stylesheet(import.meta.resolve("./time-parts.css"));

/** @typedef {Cost["part"]} Part */

/** A smaller cost would read as 0.0 s. */
const LEAST_MS = 50;

/** @type {Partial<Record<Part, string>>} */
const NAMES = {
  full: t("insights.part.full"),
  satisfied: t("insights.part.satisfied"),
  flagging: t("insights.part.flagging"),
  travel: t("insights.part.travel"),
  wasted: t("insights.part.wasted"),
};

/** @param {Part} part */
export function partName(part) {
  return NAMES[part] ?? PATTERNS.find(({ name }) => name === part)?.title ?? part;
}

/** All thinking has one colour, and each habit of the hand has its own. @param {Part} part */
export function partColor(part) {
  const thinking = PATTERNS.some(({ name }) => name === part);
  return `var(--time-${thinking ? "thinking" : part})`;
}

/** Such as "1.3 s". @param {number} ms */
export function tenths(ms) {
  return t("ui.seconds", { seconds: decimal(ms / 1000, 1) });
}

/**
 * A bar for each part, which is also the key to the colours.
 * @param {{part: Part, ms: number}[]} costs The largest first.
 * @param {(part: Part) => Child} [name]
 */
export function costBars(costs, name = partName) {
  const rows = costs
    .filter(({ ms }) => ms >= LEAST_MS)
    .map(({ part, ms }) => bar(name(part), tenths(ms), ms / costs[0].ms, partColor(part)));
  return rows.length > 0 && h("ul", { class: "shares" }, rows);
}

/** @param {Child} name @param {string} figure @param {number} length From 0 to 1. @param {string} color */
export function bar(name, figure, length, color) {
  const row = h("li", {}, h("span", {}, name), h("b", {}, figure));
  row.style.setProperty("--length", String(length));
  row.style.setProperty("--bar", color);
  return row;
}
