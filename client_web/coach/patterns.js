/** @import { Drill } from "../protocol.js" */
import { t } from "../lib/words.js";

/**
 * @typedef {object} Pattern
 * @property {Drill["pattern"]} name
 * @property {string} title
 * @property {string} short Its name inside a sentence.
 * @property {string} text
 */

/** From easiest to hardest. @type {Pattern[]} */
export const PATTERNS = [
  {
    name: "full",
    title: t("coach.pattern.full.title"),
    short: t("coach.pattern.full.short"),
    text: t("coach.pattern.full.text"),
  },
  {
    name: "satisfied",
    title: t("coach.pattern.satisfied.title"),
    short: t("coach.pattern.satisfied.short"),
    text: t("coach.pattern.satisfied.text"),
  },
  {
    name: "1-1",
    title: "1-1",
    short: "1-1",
    text: t("coach.pattern.11.text"),
  },
  {
    name: "1-2-1",
    title: "1-2-1",
    short: "1-2-1",
    text: t("coach.pattern.121.text"),
  },
  {
    name: "1-2-2-1",
    title: "1-2-2-1",
    short: "1-2-2-1",
    text: t("coach.pattern.1221.text"),
  },
  {
    name: "pair",
    title: t("coach.pattern.pair.title"),
    short: t("coach.pattern.pair.short"),
    text: t("coach.pattern.pair.text"),
  },
  {
    name: "counter",
    title: t("coach.pattern.counter.title"),
    short: t("coach.pattern.counter.short"),
    text: t("coach.pattern.counter.text"),
  },
  {
    name: "deep",
    title: t("coach.pattern.deep.title"),
    short: t("coach.pattern.deep.short"),
    text: t("coach.pattern.deep.text"),
  },
  {
    name: "guess",
    title: t("coach.pattern.guess.title"),
    short: t("coach.pattern.guess.short"),
    text: t("coach.pattern.guess.text"),
  },
];

/** @type {Pattern} */
export const CHORDING = {
  name: "chord",
  title: t("coach.pattern.chord.title"),
  short: t("coach.pattern.chord.short"),
  text: t("coach.pattern.chord.text"),
};

export const DRILLS = [...PATTERNS, CHORDING];
