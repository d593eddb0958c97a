/** @import { Drill } from "../protocol.js" */
import { t } from "../lib/words.js";
import { DIAGRAMS } from "./diagrams.js";

/**
 * @typedef {object} Pattern
 * @property {Drill["pattern"]} name
 * @property {string} title
 * @property {string} short Its name inside a sentence.
 * @property {string} text
 * @property {string[]} rows
 */

/** From easiest to hardest. @type {Pattern[]} */
export const PATTERNS = [
  {
    name: "full",
    title: t("coach.pattern.full.title"),
    short: t("coach.pattern.full.short"),
    text: t("coach.pattern.full.text"),
    rows: DIAGRAMS.full,
  },
  {
    name: "satisfied",
    title: t("coach.pattern.satisfied.title"),
    short: t("coach.pattern.satisfied.short"),
    text: t("coach.pattern.satisfied.text"),
    rows: DIAGRAMS.satisfied,
  },
  {
    name: "1-1",
    title: "1-1",
    short: "1-1",
    text: t("coach.pattern.11.text"),
    rows: DIAGRAMS["1-1"],
  },
  {
    name: "1-2-1",
    title: "1-2-1",
    short: "1-2-1",
    text: t("coach.pattern.121.text"),
    rows: DIAGRAMS["1-2-1"],
  },
  {
    name: "1-2-2-1",
    title: "1-2-2-1",
    short: "1-2-2-1",
    text: t("coach.pattern.1221.text"),
    rows: DIAGRAMS["1-2-2-1"],
  },
  {
    name: "pair",
    title: t("coach.pattern.pair.title"),
    short: t("coach.pattern.pair.short"),
    text: t("coach.pattern.pair.text"),
    rows: DIAGRAMS.pair,
  },
  {
    name: "counter",
    title: t("coach.pattern.counter.title"),
    short: t("coach.pattern.counter.short"),
    text: t("coach.pattern.counter.text"),
    rows: DIAGRAMS.counter,
  },
  {
    name: "deep",
    title: t("coach.pattern.deep.title"),
    short: t("coach.pattern.deep.short"),
    text: t("coach.pattern.deep.text"),
    rows: DIAGRAMS.deep,
  },
  {
    name: "guess",
    title: t("coach.pattern.guess.title"),
    short: t("coach.pattern.guess.short"),
    text: t("coach.pattern.guess.text"),
    rows: DIAGRAMS.guess,
  },
];

/** @type {Pattern} */
export const CHORDING = {
  name: "chord",
  title: t("coach.pattern.chord.title"),
  short: t("coach.pattern.chord.short"),
  text: t("coach.pattern.chord.text"),
  rows: DIAGRAMS.chord,
};

export const DRILLS = [...PATTERNS, CHORDING];
