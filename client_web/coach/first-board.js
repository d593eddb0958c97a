/** @import { Board, Mark } from "../board/board.js" */
/** @import { Move } from "../protocol.js" */
import { t } from "../lib/words.js";
import { byFinger } from "./tip.js";

/** Each step's move is certain from what the steps before it have shown, and so is all the rest. */
const MINES = [".......", ".......", ".......", "...*..*", ".......", ".......", "...*..*"];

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
  #mines = [...MINES.join("")].map((it) => it === "*");
  #steps = steps();

  /** @param {Board} board @param {(text: string) => void} tell Gives what to do next, after every move. */
  constructor(board, tell) {
    this.#board = board;
    this.#tell = tell;
    board.show(MINES.map((row) => "#".repeat(row.length)));
  }

  get minesLeft() {
    const flags = this.#board.characters.filter((it) => it === "F");
    return this.#mines.filter(Boolean).length - flags.length;
  }

  /** Points out the next step. */
  prompt(afterwards = t("coach.guide.finish")) {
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
    this.#tell(step?.text ?? afterwards);
  }

  /** @param {Move["action"]} action @param {number} x @param {number} y */
  move(action, x, y) {
    const [board, step] = [this.#board, this.#steps.at(0)];
    if (step && (action !== step.action || `${[x, y]}` !== `${step.cell}`)) return this.prompt();
    this.#steps.shift();
    const index = board.index(x, y);
    const opening = this.#openedBy(action, index);
    if (opening.some((it) => this.#mines[it])) {
      return this.prompt(action === "chord" ? t("coach.guide.wrong_flag") : t("coach.guide.mine"));
    }
    for (const each of opening) this.#open(each);
    if (action.endsWith("flag") && !board.isOpen(index)) {
      board.set(index, action === "flag" ? "F" : "#");
    }
    if (this.#mines.some((mine, at) => !mine && !board.isOpen(at))) return this.prompt();
    for (const [at, mine] of this.#mines.entries()) if (mine) board.set(at, "F");
    this.playable = false;
    this.prompt(t("coach.guide.done"));
  }

  /** @param {Move["action"]} action @param {number} index */
  #openedBy(action, index) {
    const { characters } = this.#board;
    const around = this.#board.neighbours(index);
    const satisfied = around.filter((it) => characters[it] === "F").length === +characters[index];
    const aimed = action === "reveal" ? [index] : action === "chord" && satisfied ? around : [];
    return aimed.filter((it) => characters[it] === "#");
  }

  /** @param {number} index */
  #open(index) {
    if (this.#board.characters[index] !== "#") return;
    const around = this.#board.neighbours(index);
    const count = around.filter((it) => this.#mines[it]).length;
    this.#board.set(index, `${count}`);
    if (!count) for (const each of around) this.#open(each);
  }
}
