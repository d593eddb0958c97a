/** @import { Visit } from "../lib/navigation.js" */
/** @import { Drill } from "../protocol.js" */
import { LOOKS, marksAt } from "../board/marks.js";
import { Clock } from "../game/clock.js";
import { about, Frame } from "../game/frame.js";
import { restartButton } from "../game/hud.js";
import { sound } from "../game/sound.js";
import { AbortSequence } from "../lib/abort-sequence.js";
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { fill, h, setText, stylesheet } from "../ui/dom.js";
import { seconds } from "../ui/format.js";
import { notify } from "../ui/notices.js";
import { onKeys } from "../ui/shortcuts.js";
import { failure } from "../ui/states.js";
import { button, figures } from "../ui/widgets.js";
import { adviceCard } from "./advice-card.js";
import { DrillRecord } from "./drill-record.js";
import { Exercise } from "./exercise.js";
import { asShown, findingMarks } from "./finding.js";
import { DRILLS } from "./patterns.js";

stylesheet(import.meta.resolve("./drill.css"));

/** Endless positions for one pattern. @param {Visit} visit */
export default function drillScreen({ root, params, signal }) {
  const lesson = DRILLS.find(({ name }) => name === params.pattern);
  if (!lesson) throw new Error(t("coach.drill.missing"));
  const pattern = lesson.name;
  const [frame, clock, record] = [new Frame(signal), new Clock(), new DrillRecord(pattern)];
  frame.stage.played = true;
  const task = h("p", { class: "task" });
  fill(
    frame.lead,
    about(
      t("coach.drill.title", { pattern: lesson.title }),
      h("a", { href: address("learn") }, t("coach.drill.all")),
    ),
    task,
  );
  fill(frame.hud.middle, restartButton(t("coach.drill.next"), next));
  showRecord();
  fill(root, frame.element);
  onKeys({ F2: next }, signal);
  /** A nudge goes when its position is answered or left. */
  const nudges = new AbortSequence(signal);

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
    if (drill instanceof Error) frame.cover(failure(drill, button(t("coach.drill.retry"), next)));
    else pose(drill);
  }

  /** @param {Drill} drill */
  function pose(drill) {
    const unanswered = nudges.next();
    const exercise = new Exercise(drill, frame.board, {
      nudge: (text) => notify(text, unanswered),
      moved: () => frame.hud.show(exercise.minesLeft, clock),
      judge: (fault) => judge(drill, fault),
    });
    frame.mover = exercise;
    clock.set(0, false);
    clock.set(0, true);
    frame.hud.show(drill.mines_left, clock);
    frame.status = "playing";
    frame.spotlight([]);
    fill(frame.outcome);
    const text = asShown(drill.task_phrase, drill.task, frame.board);
    setText(task, text);
    frame.focus();
    frame.say(text);
  }

  /** @param {Drill} drill @param {{text: string, cell: [number, number]}} [fault] */
  function judge(drill, fault) {
    nudges.next();
    clock.set(clock.ms, false);
    record.add(!fault, clock.ms);
    const status = fault ? "lost" : "won";
    const verdict = fault
      ? t("coach.drill.wrong", { fault: fault.text })
      : t("coach.drill.right", { seconds: seconds(clock.ms) });
    const answers = marksAt(drill.answers, drill.action === "chord" ? LOOKS.clue : LOOKS.guess);
    const shown = drill.reason ? findingMarks(drill, frame.board) : answers;
    // After a right answer the marks have no labels, which would cover the opened numbers.
    frame.board.mark(
      "answer",
      fault ? shown : shown.map((mark) => ({ ...mark, label: undefined })),
    );
    frame.board.mark(
      "fault",
      marksAt(fault ? [fault.cell] : [], { tone: "last", says: t("coach.says.your_move") }),
    );
    frame.status = status;
    const explanation = asShown(drill.explanation_phrase, drill.explanation, frame.board);
    const text = [h("b", {}, verdict), ` ${explanation}`];
    const onward = button(t("coach.drill.next_position"), next, "primary");
    fill(frame.outcome, adviceCard(text, onward, status));
    showRecord();
    frame.spotlight(shown);
    frame.say(`${verdict} ${explanation}`);
    sound(fault ? "lost" : "flag");
    onward.focus();
  }

  next();
}
