/** @import { Visit } from "../lib/navigation.js" */
/** @import { Mark } from "../board/board.js" */
/** @import { Pattern } from "./patterns.js" */
import { Board } from "../board/board.js";
import { LOOKS } from "../board/marks.js";
import { describeState } from "../board/words.js";
import { keysTable } from "../game/keys.js";
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { fill, h, stylesheet } from "../ui/dom.js";
import { card, linkButton, page, table } from "../ui/widgets.js";
import { DIAGRAMS } from "./diagrams.js";
import { DrillRecord } from "./drill-record.js";
import { insightsSection } from "./insights.js";
import { CHORDING, PATTERNS } from "./patterns.js";
import { puzzleTiles } from "./puzzle-tiles.js";

stylesheet(import.meta.resolve("./learn.css"));

/** @type {Record<string, Omit<Mark, "x" | "y">>} */
const MARKS = { s: LOOKS.safe, m: LOOKS.mine, "?": LOOKS.guess };

const GESTURES = [
  [t("coach.learn.reveal"), t("coach.learn.reveal.mouse"), t("coach.learn.reveal.touch")],
  [t("coach.learn.flag"), t("coach.learn.flag.mouse"), t("coach.learn.flag.touch")],
  [t("coach.learn.chord"), t("coach.learn.chord.mouse"), t("coach.learn.chord.touch")],
];

const ADVICE = [
  t("coach.learn.advice.rim"),
  t("coach.learn.advice.edges"),
  t("coach.learn.advice.subtract"),
  t("coach.learn.advice.flags"),
  t("coach.learn.advice.click"),
];

const SCORING = [
  [t("coach.learn.counter"), t("coach.learn.counter.text")],
  [t("coach.learn.clock"), t("coach.learn.clock.text")],
  [t("coach.learn.bbbv"), t("coach.learn.bbbv.text")],
  [t("coach.learn.efficiency"), t("coach.learn.efficiency.text")],
];

/** @param {Visit} visit */
export default function learn({ root, signal }) {
  const columns = [t("coach.learn.move"), t("coach.learn.mouse"), t("coach.learn.touch")].map(
    (title, at) => ({
      title,
      cell: (/** @type {string[]} */ row) => row[at],
    }),
  );
  const basics = [
    lesson(DIAGRAMS.reveal, t("coach.learn.reveal"), t("coach.learn.reveal.text")),
    patternLesson(CHORDING),
    lesson(DIAGRAMS.lost, t("coach.learn.end"), t("coach.learn.end.text")),
  ];
  const habits = ADVICE.map((line) => h("li", {}, line));
  const terms = SCORING.flatMap(([term, meaning]) => [h("dt", {}, term), h("dd", {}, meaning)]);
  fill(
    root,
    page(
      t("app.learn"),
      t("puzzles.learn_lead"),
      insightsSection(signal),
      puzzleTiles(signal),
      h("h2", {}, t("coach.learn.title")),
      h("p", { class: "note" }, t("coach.learn.lead")),
      h("p", {}, linkButton(t("coach.welcome.offer"), address("guide"), "primary")),
      h("h2", {}, t("coach.learn.rules")),
      h("ul", { class: "tiles" }, basics),
      h("h2", {}, t("coach.learn.patterns")),
      h("p", { class: "note" }, t("coach.learn.patterns.note")),
      h("ul", { class: "tiles" }, PATTERNS.map(patternLesson)),
      card(t("coach.learn.advice"), h("ul", { class: "habits" }, habits)),
      card(t("coach.learn.gestures"), table(t("coach.learn.gestures"), columns, GESTURES)),
      card(t("coach.learn.keyboard"), keysTable()),
      card(t("coach.learn.scoring"), h("dl", { class: "terms" }, terms)),
    ),
  );
}

/** @param {string[]} rows @param {string} title @param {string} text @param {Element} [more] */
function lesson(rows, title, text, more) {
  const parts = [diagram(rows), h("h3", {}, title), h("p", {}, text), more];
  return h("li", { class: "card lesson" }, parts);
}

/** @param {Pattern} pattern */
function patternLesson({ name: pattern, title, short, text }) {
  const link = linkButton(
    t("coach.drill.title", { pattern: short }),
    address("drill", { pattern }),
  );
  const record = h("span", { class: "note" }, new DrillRecord(pattern).summary);
  return lesson(DIAGRAMS[pattern], title, text, h("div", { class: "cluster" }, link, record));
}

/** @param {string[]} rows */
function diagram(rows) {
  const spoken = rows.map((row, y) => {
    const cells = [...row].map((it) => MARKS[it]?.says ?? describeState(it));
    return t("coach.learn.row", { row: y + 1, cells: cells.join(", ") });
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
