/** @import { Visit } from "../lib/navigation.js" */
/** @import { GetPuzzle, PosedPuzzle, PuzzleResult } from "../protocol.js" */
/** @import { Child } from "../ui/dom.js" */
import { LOOKS, marksAt, wholePercent } from "../board/marks.js";
import { Clock } from "../game/clock.js";
import { restartButton } from "../game/hud.js";
import { sound } from "../game/sound.js";
import { AbortSequence } from "../lib/abort-sequence.js";
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { fill, h } from "../ui/dom.js";
import { seconds } from "../ui/format.js";
import { onKeys } from "../ui/shortcuts.js";
import { failure } from "../ui/states.js";
import { button, figures } from "../ui/widgets.js";
import { adviceCard } from "./advice-card.js";
import { asShown, findingMarks, whenTurned } from "./finding.js";
import { PuzzleFrame } from "./puzzle-frame.js";

/** @typedef {Omit<GetPuzzle, "type">} Wanted */

/**
 * @typedef {object} Series What sets rated puzzles, drills and mistakes apart.
 * @property {string} title
 * @property {string} back The link to Learn.
 * @property {Wanted} wanted
 * @property {Wanted} [first] The first puzzle, if it is a particular one.
 * @property {(puzzle: PosedPuzzle) => void} [posed]
 * @property {(result: PuzzleResult, ms: number, puzzle: PosedPuzzle) => Child} answered It keeps the score, and may add to the verdict.
 * @property {() => {summary: string, figures: Record<string, Child>} | undefined} score
 * @property {() => Promise<Child>} [exhausted] What shows when there is no puzzle to give.
 */

/**
 * Poses the puzzles of a series, one after another. Gives a function that draws the score again.
 * @param {Visit} visit @param {Series} series
 */
export function puzzleScreen({ root, signal }, series) {
  const clock = new Clock();
  const back = h("a", { href: address("learn") }, series.back);
  const frame = new PuzzleFrame(series.title, back, clock, signal);
  const turns = new AbortSequence(signal);
  /** The next puzzle is fetched while the explanation is read. @type {Promise<PosedPuzzle | Error> | undefined} */
  let coming = fetchPuzzle(series.first);
  /** @type {(() => void) | undefined} */
  let giveUp;
  let fetching = false;

  const reveal = button(t("puzzles.give_up"), () => giveUp?.());
  reveal.classList.add("give-up", "while-playing");
  frame.addTools(reveal);
  fill(frame.hud.middle, restartButton(t("coach.drill.next"), next));
  fill(root, frame.element);
  onKeys({ F2: next }, signal);

  /** @param {Wanted} [wanted] @returns {Promise<PosedPuzzle | Error>} */
  function fetchPuzzle(wanted = series.wanted) {
    return connection
      .askWithRetry({ type: "puzzle", ...wanted }, "puzzle", signal)
      .catch((error) => error);
  }

  function showScore() {
    const score = series.score();
    fill(frame.aside, score && figures(score.figures));
    fill(frame.foot, score?.summary);
  }

  async function next() {
    if (fetching) return;
    fetching = true;
    giveUp = undefined;
    frame.close();
    const turn = turns.next();
    const puzzle = await (coming ?? fetchPuzzle());
    [coming, fetching] = [undefined, false];
    if (signal.aborted) return;
    if (puzzle instanceof Error) return showNone(puzzle, turn);
    /** @param {[number, number]} [cell] */
    const answer = (cell) => send(puzzle, cell, turn);
    giveUp = answer;
    clock.set(0, false);
    clock.set(0, true);
    frame.pose(puzzle, answer);
    series.posed?.(puzzle);
  }

  /** @param {Error} error @param {AbortSignal} turn */
  async function showNone(error, turn) {
    const none = "key" in error && error.key === "puzzles.none_due" && (await series.exhausted?.());
    if (turn.aborted) return;
    fill(frame.outcome);
    frame.cover(none || failure(error, button(t("puzzles.next"), next)));
    const wayOut = frame.console.querySelector(".cover .button");
    if (wayOut instanceof HTMLElement) wayOut.focus();
    if (none instanceof Element) frame.say(none.querySelector("h2")?.textContent ?? "");
  }

  /** @param {PosedPuzzle} puzzle @param {[number, number] | undefined} cell @param {AbortSignal} turn */
  async function send(puzzle, cell, turn) {
    giveUp = undefined;
    clock.set(clock.ms, false);
    if (cell) frame.showGauges();
    else frame.close();
    const [ms, [x, y] = []] = [Math.round(clock.ms), cell];
    /** @type {PuzzleResult | Error} */
    const result = await connection
      .askWithRetry(
        { type: "answer_puzzle", puzzle: puzzle.puzzle, x, y, ms },
        "puzzle_result",
        signal,
      )
      .catch((error) => error);
    if (signal.aborted) return;
    if (result instanceof Error) return showNone(result, turn);
    const remark = series.answered(result, ms, puzzle);
    showScore();
    if (turn.aborted) return;
    coming = fetchPuzzle();
    frame.board.patch(result.cells);
    frame.close(result.right ? undefined : cell);
    const verdict = result.right
      ? t("coach.drill.right", { seconds: seconds(ms) })
      : cell && t("coach.drill.wrong", { fault: describeFault(result.risk) });
    // The explanation gives the easiest proof, which may be of other cells than the one chosen.
    const proved = puzzle.action === "flag" ? result.reason?.mines : result.reason?.safe;
    const isOther = result.right && proved?.every((it) => `${it}` !== `${cell}`);
    const lead = [h("b", {}, verdict), isOther && ` ${t("puzzles.another_way")}`];
    explain(puzzle, result, lead, remark, turn);
  }

  /** @param {PosedPuzzle} puzzle @param {PuzzleResult} result @param {Child} verdict @param {Child} remark @param {AbortSignal} turn */
  function explain(puzzle, result, verdict, remark, turn) {
    const { board } = frame;
    const answers = marksAt(result.answers, puzzle.action === "chord" ? LOOKS.clue : LOOKS.guess);
    const shown = result.reason ? findingMarks(result, board) : answers;
    // After a right answer the marks have no labels, which would cover the opened numbers.
    board.mark("answer", result.right ? shown.map((it) => ({ ...it, label: undefined })) : shown);
    const why = h("span");
    const write = () => fill(why, asShown(result.text_phrase, result.text, board));
    write();
    whenTurned(frame, write, turn);
    const status = result.right ? "won" : "lost";
    const text = h("span", {}, verdict, " ", why, " ", h("span", { class: "remark" }, remark));
    const onward = button(t("puzzles.next"), next, "primary");
    frame.status = status;
    fill(frame.outcome, adviceCard(text, onward, status));
    frame.spotlight(shown);
    frame.say(text.textContent ?? "");
    sound(result.right ? "flag" : "lost");
    onward.focus();
  }

  showScore();
  next();
  return showScore;
}

/** @param {number} [risk] An open cell has none. */
function describeFault(risk) {
  if (risk === undefined) return t("coach.fault.nothing");
  if (risk === 0) return t("coach.fault.safe");
  if (risk === 1) return t("coach.fault.mine");
  return t("coach.fault.risk", { percent: wholePercent(risk) });
}
