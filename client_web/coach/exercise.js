/** @import { Board } from "../board/board.js" */
/** @import { Move, PosedPuzzle } from "../protocol.js" */
import { t } from "../lib/words.js";
import { byFinger } from "./tip.js";

const NUDGES = {
  flag: t("coach.nudge.flag"),
  chord: byFinger() ? t("coach.nudge.chord.touch") : t("coach.nudge.chord.mouse"),
};

/** One puzzle on a board. It takes moves as a game would, until one of them is an answer. */
export class Exercise {
  playable = true;
  /** A puzzle sets its own gesture, whatever the player's options are. */
  standardControls = true;
  #puzzle;
  #board;
  #tell;

  /**
   * @param {Pick<PosedPuzzle, "rows" | "mines" | "action">} puzzle @param {Board} board
   * @param {{nudge: (text: string) => void, moved: () => void, answer: (cell: [number, number]) => void}} tell
   */
  constructor(puzzle, board, tell) {
    this.#puzzle = puzzle;
    this.#board = board;
    this.#tell = tell;
    board.clearMarks();
    board.show(puzzle.rows);
  }

  /** The counter, which follows the flags as in a game. */
  get minesLeft() {
    return this.#puzzle.mines - this.#board.characters.filter((it) => it === "F").length;
  }

  /** @param {Move["action"]} action @param {number} x @param {number} y */
  move(action, x, y) {
    const [board, wanted] = [this.#board, this.#puzzle.action];
    const index = board.index(x, y);
    const covered = board.characters[index] === "#";
    if (action === wanted && (action === "chord" ? board.isOpen(index) : covered)) {
      this.#answer(index);
    } else if (wanted !== "reveal") this.#tell.nudge(NUDGES[wanted]);
    else if (action === "chord") this.#chord(index);
    // The player may place and remove their own flags, but not the puzzle's.
    else if (action !== "reveal" && this.#puzzle.rows[y][x] === "#") {
      board.set(index, covered ? "F" : "#");
      this.#tell.moved();
    }
  }

  /** A chord answers with the first cell that it would open. @param {number} index */
  #chord(index) {
    const { characters } = this.#board;
    const around = this.#board.neighbours(index);
    if (around.filter((it) => characters[it] === "F").length !== +characters[index]) return;
    const first = around.find((it) => characters[it] === "#");
    if (first !== undefined) this.#answer(first);
  }

  /** @param {number} index */
  #answer(index) {
    this.playable = false;
    this.#tell.answer(this.#board.point(index));
  }
}
