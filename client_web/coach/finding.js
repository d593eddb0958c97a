/** How the coach's findings are put into words and marks for the board as it is shown. */

/** @import { Board, Mark } from "../board/board.js" */
/** @import { Stage } from "../board/stage.js" */
/** @import { Phrase } from "../lib/words.js" */
/** @import { Guess, Reason } from "../protocol.js" */
import { argumentMarks, marksAt } from "../board/marks.js";
import { phrase, t } from "../lib/words.js";

/**
 * A sentence of the coach, with rows and columns as they are on screen.
 * @param {Phrase | null | undefined} sent @param {string} english @param {Board} board
 */
export function asShown(sent, english, board) {
  return phrase(sent, english, board.turned ? { adjust: transposed } : {});
}

/** @param {Phrase} part @returns {Phrase} */
function transposed({ key, params = {} }) {
  const swapped = Object.entries(params).map(([name, value]) => [
    name.replace(/(row|column)$/, (axis) => (axis === "row" ? "column" : "row")),
    value,
  ]);
  return { key, params: Object.fromEntries(swapped) };
}

/**
 * Calls back when the board turns, as when a phone is rotated.
 * @param {{board: Board, stage: Stage}} frame @param {() => void} redraw @param {AbortSignal} signal
 */
export function whenTurned({ board, stage }, redraw, signal) {
  let { turned } = board;
  stage.scaled.on(() => {
    if (turned === board.turned) return;
    turned = board.turned;
    redraw();
  }, signal);
}

/** @param {Board} board @param {number} x @param {number} y */
export function hasFlag(board, x, y) {
  return "Fx".includes(board.characters[board.index(x, y)]);
}

/** A ring with no label, so that the flag stays in view. @param {[number, number][]} points */
export function wrongFlagMarks(points) {
  return marksAt(points, { tone: "safe", says: t("coach.says.wrong_flag") });
}

/**
 * The argument, and the numbers that prove its known mines. No label covers a flag.
 * @param {{reason?: Reason, guess?: Guess}} finding @param {Board} board @returns {Mark[]}
 */
export function findingMarks(finding, board) {
  const premise = { tone: /** @type {const} */ ("mine"), says: t("coach.says.premise") };
  const argument = argumentMarks(finding).flatMap((mark) => {
    if (mark.tone === "mine" || !hasFlag(board, mark.x, mark.y)) return mark;
    return mark.tone === "safe"
      ? wrongFlagMarks([[mark.x, mark.y]])
      : { ...mark, label: undefined };
  });
  return [...marksAt(finding.reason?.premises ?? [], premise), ...argument];
}
