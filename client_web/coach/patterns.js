/** @import { Drill } from "../protocol.js" */

/**
 * @typedef {object} Pattern
 * @property {Drill["pattern"]} name
 * @property {string} title
 * @property {string} text
 * @property {string[]} rows Cell characters, with `s` for a covered cell that is proved safe, `m`
 *   for one that is proved a mine, and `?` for a guess.
 */

/** From easiest to hardest. @type {Pattern[]} */
export const PATTERNS = [
  {
    name: "full",
    title: "Full",
    text: "A number touches exactly as many covered cells as it needs, like the 1 off this corner. They are all mines.",
    rows: ["00000", "11110", "##m10"],
  },
  {
    name: "satisfied",
    title: "Satisfied",
    text: "A number already has all its mines. Its other neighbours are safe: chord it.",
    rows: ["00000", "01111", "01Fss"],
  },
  {
    name: "1-1",
    title: "1-1",
    text: "Two 1s in a line that starts at a wall or edge. They share one mine, so the third covered cell is safe.",
    rows: ["00000", "11111", "##s##"],
  },
  {
    name: "1-2-1",
    title: "1-2-1",
    text: "Along a straight wall, the mines are beside the 1s. The cell beside the 2 is safe.",
    rows: ["00000", "11211", "#msm#"],
  },
  {
    name: "1-2-2-1",
    title: "1-2-2-1",
    text: "Along a straight wall, the mines are beside the 2s. The cells beside the 1s are safe.",
    rows: ["00000000", "11122111", "##smms##"],
  },
  {
    name: "pair",
    title: "Pair",
    text: "Two numbers share covered cells, and their difference settles the rest. This 4 can share only one mine with the 1.",
    rows: ["#s##m#", "#s14m#", "#s##m#"],
  },
  {
    name: "counter",
    title: "Counter",
    text: "When few cells are left, the mine counter settles what the numbers cannot. With one mine left here, it must serve both 1s.",
    rows: ["s1m1s"],
  },
  {
    name: "deep",
    title: "Deep",
    text: "No one or two numbers settle a cell, but several together do. Here the two 1s use up both mines of the 2.",
    rows: ["1#s", "#2#", "s#1"],
  },
  {
    name: "guess",
    title: "Guess",
    text: "No cell is certainly safe. Take the best odds, and prefer a cell that tells most: a corner is likeliest to be blank.",
    rows: ["1####", "#####", "####?"],
  },
];

/** @type {Pattern} */
export const CHORDING = {
  name: "chord",
  title: "Flag and chord",
  text: "Flag a cell that you know is a mine. Once a number has that many flags, chord it to open its other neighbours. A wrong flag makes a chord lose.",
  rows: ["01Fs#", "011s#", "001s#"],
};
