/** @import { Board } from "../board/board.js" */
/** @import { Drill, Move } from "../protocol.js" */
import { LOOKS, marksAt, wholePercent } from "../board/marks.js";
import { t } from "../lib/words.js";
import { byFinger } from "./tip.js";

const NUDGES = {
  reveal: "",
  flag: t("coach.nudge.flag"),
  chord: byFinger() ? t("coach.nudge.chord.touch") : t("coach.nudge.chord.mouse"),
};

/** One drill position on a board. It takes moves as a game would, and judges them. */
export class Exercise {
  playable = true;
  /** A drill sets its own gesture, whatever the player's options are. */
  standardControls = true;
  #drill;
  #board;
  #tell;
  /** Indices into the drill's answers. */
  #found = new Set();

  /**
   * @param {Drill} drill @param {Board} board
   * @param {{nudge: (text: string) => void, moved: () => void, judge: (fault?: {text: string, cell: [number, number]}) => void}} tell
   */
  constructor(drill, board, tell) {
    this.#drill = drill;
    this.#board = board;
    this.#tell = tell;
    board.clearMarks();
    board.show(drill.rows);
  }

  /** The counter, which follows the flags as in a game. */
  get minesLeft() {
    /** @param {Iterable<string>} cells */
    const flags = (cells) => [...cells].filter((it) => it === "F").length;
    return (
      this.#drill.mines_left + flags(this.#drill.rows.join("")) - flags(this.#board.characters)
    );
  }

  /** @param {Move["action"]} action @param {number} x @param {number} y */
  move(action, x, y) {
    const [board, wanted] = [this.#board, this.#drill.action];
    const index = board.index(x, y);
    const covered = board.characters[index] === "#";
    if (action === wanted && (covered || action === "chord")) this.#answer(x, y);
    else if (wanted !== "reveal") this.#tell.nudge(NUDGES[wanted]);
    else if (action === "chord") this.#chord(index);
    // The player may place and remove their own flags, but not the drill's.
    else if (action !== "reveal" && this.#drill.rows[y][x] === "#" && !board.isOpen(index)) {
      board.set(index, covered ? "F" : "#");
    }
    this.#tell.moved();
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
    if (answer < 0) return this.#judgeOther(x, y);
    board.patch(outcomes[answer]);
    this.#found.add(answer);
    // One answer's flood can open another.
    const done = answers.every((it, at) => this.#found.has(at) || board.isOpen(board.index(...it)));
    if (need === "all" && !done) return;
    this.playable = false;
    this.#tell.judge();
  }

  /** A cell that is no answer is still right if the numbers opened since then prove it safe. @param {number} x @param {number} y */
  #judgeOther(x, y) {
    this.playable = false;
    const risk = this.#drill.probability[y][x];
    if (risk !== 0 || this.#drill.action !== "reveal") {
      return this.#tell.judge({ text: describeFault(risk), cell: [x, y] });
    }
    this.#board.mark("move", marksAt([[x, y]], LOOKS.safe));
    this.#tell.judge();
  }
}

/** @param {number | null} risk */
function describeFault(risk) {
  if (risk === null) return t("coach.fault.nothing");
  if (risk === 0) return t("coach.fault.safe");
  if (risk === 1) return t("coach.fault.mine");
  return t("coach.fault.risk", { percent: wholePercent(risk) });
}
