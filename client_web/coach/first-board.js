/** @import { Board, Mark } from "../board/board.js" */
/** @import { Move } from "../protocol.js" */
import { changesOf, endingOf, layoutOf } from "../lib/rules.js";
import { t } from "../lib/words.js";
import { byFinger } from "./tip.js";

/** Each step's move is certain from what the steps before it have shown, and so is all the rest. */
const MINES = [".......", ".......", ".......", "...*..*", ".......", ".......", "...*..*"];
const SIDES = { width: MINES[0].length, height: MINES.length };
const MINE_CELLS = new Set([...MINES.join("").matchAll(/\*/g)].map(({ index }) => index));
const LAYOUT = layoutOf(SIDES, MINE_CELLS);

/**
 * @typedef {object} Step
 * @property {string} text
 * @property {Move["action"]} action
 * @property {[number, number]} cell
 * @property {[number, number]} [clue]
 */

/** @returns {Step[]} */
function steps() {
  const touch = byFinger();
  const open = touch ? t("coach.guide.open.touch") : t("coach.guide.open.mouse");
  const flag = touch ? t("coach.guide.flag.touch") : t("coach.guide.flag.mouse");
  const chord = touch ? t("coach.guide.chord.touch") : t("coach.guide.chord.mouse");
  return [
    { text: open, action: "reveal", cell: [1, 1] },
    { text: flag, action: "flag", cell: [3, 3], clue: [2, 2] },
    { text: t("coach.guide.safe"), action: "reveal", cell: [4, 3], clue: [3, 2] },
    { text: chord, action: "chord", cell: [4, 3] },
  ];
}

/** A lesson on a fixed board: four moves that are pointed out, then the rest alone. It cannot be lost. */
export class FirstBoard {
  playable = true;
  standardControls = true;
  #board;
  #tell;
  #steps = steps();

  /** @param {Board} board @param {(text: string) => void} tell Gives what to do next, after every move. */
  constructor(board, tell) {
    this.#board = board;
    this.#tell = tell;
    board.show(MINES.map((row) => "#".repeat(row.length)));
  }

  get minesLeft() {
    const flags = this.#board.characters.filter((it) => it === "F");
    return MINE_CELLS.size - flags.length;
  }

  /** Points out the next step. */
  prompt(text = this.#steps.at(0)?.text ?? t("coach.guide.finish")) {
    const [board, step] = [this.#board, this.#steps.at(0)];
    /** @type {Mark[]} */
    const marks = [];
    if (step) {
      const [x, y] = step.cell;
      marks.push({ x, y, tone: "last", color: "var(--accent)", says: t("coach.guide.here") });
      board.moveCursor(board.index(x, y));
    }
    if (step?.clue) marks.push({ x: step.clue[0], y: step.clue[1], says: t("board.clue") });
    board.mark("guide", marks);
    this.#tell(text);
  }

  /** @param {Move["action"]} action @param {number} x @param {number} y */
  move(action, x, y) {
    const [board, step] = [this.#board, this.#steps.at(0)];
    const there = `${[x, y]}` === `${step?.cell}`;
    if (step && (action !== step.action || !there)) {
      const instruction = step.text;
      return this.prompt(
        there
          ? t("coach.guide.other_move", { instruction })
          : t("coach.guide.other_cell", { instruction }),
      );
    }
    this.#steps.shift();
    const shown = (/** @type {number} */ cell) => board.characters[cell];
    const changes = changesOf(SIDES, shown, (cell) => LAYOUT[cell], { action, x, y }) ?? new Map();
    if ([...changes.values()].includes("!")) {
      return this.prompt(action === "chord" ? t("coach.guide.wrong_flag") : t("coach.guide.mine"));
    }
    for (const [cell, character] of changes) board.set(cell, character);
    if (!endingOf(board.characters, LAYOUT)) return this.prompt();
    for (const cell of MINE_CELLS) board.set(cell, "F");
    this.playable = false;
    this.prompt(t("coach.guide.done"));
  }
}
