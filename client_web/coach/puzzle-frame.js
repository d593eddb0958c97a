/** @import { Clock } from "../game/clock.js" */
/** @import { Area, PosedPuzzle } from "../protocol.js" */
/** @import { Child } from "../ui/dom.js" */
import { marksAt } from "../board/marks.js";
import { chosenCellPx } from "../board/preferences.js";
import { about, Frame } from "../game/frame.js";
import { AbortSequence } from "../lib/abort-sequence.js";
import { t } from "../lib/words.js";
import { fill, h, setText, stylesheet } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { Exercise } from "./exercise.js";
import { asShown, whenTurned } from "./finding.js";
import { byFinger } from "./tip.js";

stylesheet(import.meta.resolve("./puzzles.css"));

const FINGER_PX = 34;

/** @typedef {Pick<PosedPuzzle, "rows" | "mines" | "action" | "task" | "task_phrase" | "look">} Posed */

/** A frame that poses one puzzle after another: a rated one, a drill, a mistake or one of Rush. */
export class PuzzleFrame extends Frame {
  /** @type {Exercise | undefined} */
  #exercise;
  #task = h("p", { class: "task" });
  #clock;
  /** A nudge goes when its puzzle is answered or left. */
  #nudges;
  #writeTask = () => {};

  /** @param {string} title @param {Child} detail @param {Pick<Clock, "ms" | "running">} clock @param {AbortSignal} signal */
  constructor(title, detail, clock, signal) {
    super(signal);
    this.#clock = clock;
    this.#nudges = new AbortSequence(signal);
    this.stage.played = true;
    fill(this.lead, about(title, detail), this.#task);
    whenTurned(this, () => this.#writeTask(), signal);
  }

  /** @param {Posed} puzzle @param {(cell: [number, number]) => void} answer @param {string} [news] It is spoken first. */
  pose(puzzle, answer, news = "") {
    const { board, stage } = this;
    const unanswered = this.#nudges.next();
    // The zoom at which the player keeps a whole game in view would be too small here.
    stage.chosenPx = puzzle.look && byFinger() ? FINGER_PX : chosenCellPx();
    this.mover = this.#exercise = new Exercise(puzzle, board, {
      nudge: (text) => notify(text, unanswered),
      moved: () => this.showGauges(),
      answer: (cell) => {
        board.press("answer", [board.index(...cell)]);
        answer(cell);
      },
    });
    board.press("answer", []);
    this.status = "playing";
    this.showGauges();
    this.spotlight([]);
    fill(this.outcome);
    this.#writeTask = () => setText(this.#task, asShown(puzzle.task_phrase, puzzle.task, board));
    this.#writeTask();
    this.#lookAt(puzzle.look);
    const mines = t("puzzles.mines_left", { count: this.#exercise.minesLeft });
    this.say([news, this.#task.textContent, mines].join(" ").trim());
  }

  /** Takes no more moves, and rings a wrong answer. @param {[number, number]} [fault] */
  close(fault) {
    if (this.#exercise) this.#exercise.playable = false;
    this.#nudges.next();
    this.board.press("answer", []);
    const look = { tone: /** @type {const} */ ("last"), says: t("coach.says.your_move") };
    this.board.mark("fault", marksAt(fault ? [fault] : [], look));
    this.showGauges();
  }

  showGauges() {
    this.hud.show(this.#exercise?.minesLeft ?? 0, this.#clock);
  }

  /** Dims all but an area, and brings the view and the cursor to it. @param {Area} [area] */
  #lookAt(area) {
    const { board } = this;
    const { x, y, width, height } = area ?? { x: 0, y: 0, width: Infinity, height: Infinity };
    for (const [index, cell] of board.cells.entries()) {
      const [column, row] = board.point(index);
      const inside = column >= x && column < x + width && row >= y && row < y + height;
      cell.classList.toggle("elsewhere", !inside);
    }
    if (!area) return this.focus();
    const centre = board.index(x + (width >> 1), y + (height >> 1));
    board.moveCursor(centre);
    board.cells[centre].scrollIntoView({ block: "center", inline: "center" });
  }
}
