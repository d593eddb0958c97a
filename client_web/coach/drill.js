/** @import { Visit } from "../lib/navigation.js" */
/** @import { Drill } from "../protocol.js" */
import { onKeys } from "../board/keyboard.js";
import { argumentMarks, LOOKS, marksAt } from "../board/marks.js";
import { Clock } from "../game/clock.js";
import { about, Frame } from "../game/frame.js";
import { restartButton } from "../game/hud.js";
import { sound } from "../game/sound.js";
import { connection } from "../net/connection.js";
import { fill, h, setText, stylesheet } from "../ui/dom.js";
import { seconds } from "../ui/format.js";
import { notify } from "../ui/notices.js";
import { failure } from "../ui/states.js";
import { button, figures } from "../ui/widgets.js";
import { adviceCard } from "./advice-card.js";
import { DrillRecord } from "./drill-record.js";
import { Exercise } from "./exercise.js";
import { CHORDING, PATTERNS } from "./patterns.js";

await stylesheet(import.meta.resolve("./learn.css"));

/** Endless positions for one pattern. @param {Visit} visit */
export default function drillScreen({ root, params, signal }) {
  const lesson = [...PATTERNS, CHORDING].find(({ name }) => name === params.pattern);
  if (!lesson) throw new Error("There is no such drill. The Learn screen lists them all.");
  const pattern = lesson.name;
  const [frame, clock, record] = [new Frame(signal), new Clock(), new DrillRecord(pattern)];
  const task = h("p", { class: "task" });
  fill(
    frame.lead,
    about(`Drill: ${lesson.title}`, h("a", { href: "#/learn" }, "All drills")),
    task,
  );
  fill(frame.hud.middle, restartButton("Next", next));
  showRecord();
  fill(root, frame.element);
  onKeys({ F2: next }, signal);

  /** The next position is fetched while this one is solved. @returns {Promise<Drill | Error>} */
  const fetchDrill = () =>
    connection.askWithRetry({ type: "drill", pattern }, "drill", signal).catch((error) => error);
  /** @type {Promise<Drill | Error> | undefined} */
  let coming = fetchDrill();

  function showRecord() {
    fill(frame.aside, figures(record.figures));
    fill(frame.foot, record.summary);
  }

  async function next() {
    const awaited = coming;
    coming = undefined;
    const drill = await awaited;
    if (!drill || signal.aborted) return;
    coming = fetchDrill();
    if (drill instanceof Error) frame.cover(failure(drill, button("Try again", next)));
    else pose(drill);
  }

  /** @param {Drill} drill */
  function pose(drill) {
    frame.mover = new Exercise(drill, frame.board, {
      nudge: notify,
      judge: (fault) => judge(drill, fault),
    });
    clock.set(0, false);
    clock.set(0, true);
    frame.hud.show(drill.mines_left, clock);
    frame.status = "playing";
    frame.spotlight([]);
    fill(frame.outcome);
    setText(task, drill.task);
    frame.focus();
    frame.say(drill.task);
  }

  /** @param {Drill} drill @param {{text: string, cell: [number, number]}} [fault] */
  function judge(drill, fault) {
    clock.set(clock.ms, false);
    record.add(!fault, clock.ms);
    const status = fault ? "lost" : "won";
    const verdict = fault ? `Not quite. ${fault.text}` : `Right, in ${seconds(clock.ms)} s.`;
    const answers = marksAt(drill.answers, drill.action === "chord" ? LOOKS.clue : LOOKS.guess);
    const shown = drill.reason ? argumentMarks(drill) : answers;
    // After a right answer, rings leave the opened numbers in view.
    frame.board.mark(
      "answer",
      fault ? shown : shown.map((mark) => ({ ...mark, label: undefined })),
    );
    frame.board.mark(
      "fault",
      marksAt(fault ? [fault.cell] : [], { tone: "last", says: "your move" }),
    );
    frame.hud.show(drill.mines_left, clock);
    frame.status = status;
    const text = [h("b", {}, verdict), ` ${drill.explanation}`];
    const onward = button("Next position", next, "primary");
    fill(frame.outcome, adviceCard(text, onward, status));
    showRecord();
    frame.spotlight(shown);
    frame.say(`${verdict} ${drill.explanation}`);
    sound(fault ? "lost" : "flag");
    onward.focus();
  }

  next();
}
