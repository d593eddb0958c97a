/** @import { Visit } from "../lib/navigation.js" */
/** @import { Mark } from "../board/board.js" */
import { Board } from "../board/board.js";
import { LOOKS } from "../board/marks.js";
import { describeState } from "../board/words.js";
import { keysTable } from "../game/keys.js";
import { fill, h, stylesheet } from "../ui/dom.js";
import { card, linkButton, page, table } from "../ui/widgets.js";
import { DrillRecord } from "./drill-record.js";
import { CHORDING, PATTERNS } from "./patterns.js";

await stylesheet(import.meta.resolve("./learn.css"));

/** @type {Record<string, Omit<Mark, "x" | "y">>} */
const MARKS = { s: LOOKS.safe, m: LOOKS.mine, "?": LOOKS.guess };

const BASICS = [
  {
    title: "Reveal",
    text: "A number counts the mines in the eight cells around it. A blank opens its neighbours, and your first reveal always opens an area.",
    rows: ["001##", "112##", "#####"],
  },
  CHORDING,
  {
    title: "Win or lose",
    text: "Open every safe cell to win; flags alone never do. Opening a mine loses, and shows the other mines and crosses out wrong flags.",
    rows: ["01!#*", "012x#", "001F#"],
  },
];

const GESTURES = [
  ["Reveal", "Left button, on release", "Tap"],
  ["Flag", "Right button", "Long-press, or tap in Flag mode"],
  ["Chord", "Left or middle click on a number, or both buttons", "Tap a number"],
];

const ADVICE = [
  "Work outward from the rim of the opening.",
  "Edges and corners give tighter information.",
  "Subtract the mines you know: 2-3-2 with one known mine each is 1-2-1.",
  "For speed, flag only where it buys a chord.",
  "The 1.5 click: flag with the right button, keep it down, slide to the number, then click the left.",
];

const SCORING = [
  ["The counter", "Mines minus flags. It can go below zero."],
  [
    "The clock",
    "Starts with your first reveal, and waits while you are away. Rankings count the whole time, pauses included.",
  ],
  [
    "3BV",
    "The fewest reveals that clear a board: its openings, plus the numbers that touch no blank. 3BV/s is your speed.",
  ],
  ["Efficiency", "3BV over all your clicks. Good chords can take it past 100%."],
];

/** @param {Visit} visit */
export default function learn({ root }) {
  const columns = ["Move", "Mouse", "Touch"].map((title, at) => ({
    title,
    cell: (/** @type {string[]} */ row) => row[at],
  }));
  const terms = SCORING.flatMap(([term, meaning]) => [h("dt", {}, term), h("dd", {}, meaning)]);
  fill(
    root,
    page(
      "How to play",
      "Open every cell that has no mine. The numbers tell you where the mines are.",
      h("h2", {}, "The rules"),
      h("ul", { class: "tiles" }, BASICS.map(lesson)),
      h("h2", {}, "Patterns"),
      h(
        "p",
        { class: "note" },
        "From easiest to hardest. A tick is safe, and ! is a mine. Each has a drill of endless, timed positions.",
      ),
      h("ul", { class: "tiles" }, PATTERNS.map(lesson)),
      card(
        "Getting faster",
        h(
          "ul",
          { class: "advice" },
          ADVICE.map((line) => h("li", {}, line)),
        ),
      ),
      card("Mouse and touch", table("Mouse and touch", columns, GESTURES)),
      card("Keyboard", keysTable()),
      card("Keeping score", h("dl", { class: "terms" }, terms)),
    ),
  );
}

/** @param {{name?: string, title: string, text: string, rows: string[]}} lesson */
function lesson({ name, title, text, rows }) {
  const parts = [diagram(rows), h("h3", {}, title), h("p", {}, text), name && practice(name)];
  return h("li", { class: "card lesson" }, parts);
}

/** @param {string} pattern */
function practice(pattern) {
  const record = h("span", { class: "note" }, new DrillRecord(pattern).summary);
  return h(
    "div",
    { class: "cluster" },
    linkButton(`Drill: ${pattern}`, `/drill/${pattern}`),
    record,
  );
}

/** @param {string[]} rows */
function diagram(rows) {
  const spoken = rows.map((row, y) => {
    const cells = [...row].map((it) => MARKS[it]?.says ?? describeState(it));
    return `Row ${y + 1}: ${cells.join(", ")}.`;
  });
  const plain = rows.map((row) => row.replace(/[sm?]/g, "#"));
  const board = new Board({ label: spoken.join(" "), picture: true, rows: plain });
  const marks = rows.flatMap((row, y) =>
    [...row].flatMap((it, x) => (it in MARKS ? [{ x, y, ...MARKS[it] }] : [])),
  );
  board.mark("lesson", marks);
  board.element.classList.add("diagram");
  return h("div", { class: "figure" }, board.element);
}
