/** @import { Board } from "../board/board.js" */
/** @import { Drill, Move } from "../protocol.js" */
import { wholePercent } from "../board/marks.js";

const NUDGES = {
  reveal: "",
  flag: "This one asks for a flag: right-click, long-press, or F.",
  chord: "This one asks for a chord: click the number itself.",
};

/** One drill position on a board. It takes moves as a game would, and judges them. */
export class Exercise {
  playable = true;
  #drill;
  #board;
  #tell;
  /** Indices into the drill's answers. */
  #found = new Set();

  /**
   * @param {Drill} drill @param {Board} board
   * @param {{nudge: (text: string) => void, judge: (fault?: {text: string, cell: [number, number]}) => void}} tell
   */
  constructor(drill, board, tell) {
    this.#drill = drill;
    this.#board = board;
    this.#tell = tell;
    board.clearMarks();
    board.show(drill.rows);
  }

  /** @param {Move["action"]} action @param {number} x @param {number} y */
  move(action, x, y) {
    const [board, wanted] = [this.#board, this.#drill.action];
    const index = board.index(x, y);
    const covered = board.characters[index] === "#";
    if (action === wanted && (covered || action === "chord")) this.#answer(x, y);
    else if (wanted !== "reveal") this.#tell.nudge(NUDGES[wanted]);
    else if (action === "chord") this.#chord(index);
    // The player's own flags are notes. The drill's are given.
    else if (action !== "reveal" && this.#drill.rows[y][x] === "#" && !board.isOpen(index)) {
      board.set(index, covered ? "F" : "#");
    }
  }

  /** @param {number} index */
  #chord(index) {
    const { characters } = this.#board;
    const around = this.#board.neighbours(index);
    if (around.filter((it) => characters[it] === "F").length !== +characters[index]) return;
    for (const each of around) {
      if (this.playable && characters[each] === "#") this.#answer(...this.#board.point(each));
    }
  }

  /** @param {number} x @param {number} y */
  #answer(x, y) {
    const [{ answers, outcomes, need }, board] = [this.#drill, this.#board];
    const answer = answers.findIndex((it) => it[0] === x && it[1] === y);
    if (answer < 0) {
      this.playable = false;
      return this.#tell.judge({ text: this.#fault(x, y), cell: [x, y] });
    }
    board.patch(outcomes[answer]);
    this.#found.add(answer);
    // One answer's flood can open another.
    const done = answers.every((it, at) => this.#found.has(at) || board.isOpen(board.index(...it)));
    if (need === "all" && !done) return;
    this.playable = false;
    this.#tell.judge();
  }

  /** @param {number} x @param {number} y */
  #fault(x, y) {
    const risk = this.#drill.probability[y][x];
    if (risk === null) return "That number opens nothing.";
    if (risk === 0 || risk === 1) return `That cell is certainly ${risk ? "a mine" : "safe"}.`;
    return `The chance of a mine there was ${wholePercent(risk)}%.`;
  }
}
