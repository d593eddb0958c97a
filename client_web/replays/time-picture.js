/** @import { Board } from "../board/board.js" */
/** @import { CostlyMove, Moment, TimeSpent } from "../protocol.js" */
import { costBars, partColor, partName, tenths } from "../coach/time-parts.js";
import { t } from "../lib/words.js";
import { h, svg } from "../ui/dom.js";
import { secondsWithUnit } from "../ui/format.js";
import { toggle } from "../ui/widgets.js";

/** Tinting every cheaper move would hide the ones that matter. */
const LEAST_TINTED_MS = 200;

/** Where a game's time went: a band on its timeline, tints on its board, and the sums. */
export class TimePicture {
  #board;
  /** @type {CostlyMove[]} */
  #tinted = [];
  #played = 0;
  #wanted = true;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /** Tints the cells of the costly moves among those played. @param {number} played */
  draw(played) {
    this.#played = played;
    const shown = this.#wanted ? this.#tinted.filter(({ move }) => move < played) : [];
    // A cell that was clicked twice shows its costlier move, which comes later in the list.
    const byCell = new Map(shown.map((move) => [`${move.cell}`, move]));
    const marks = [...byCell.values()].map(({ cell: [x, y], part, cost_ms }) => ({
      x,
      y,
      tone: /** @type {const} */ ("tint"),
      color: partColor(part),
      says: t("insights.cell", { part: partName(part), time: tenths(cost_ms) }),
    }));
    this.#board.mark("time", marks);
  }

  /** Clears the board for a proof, until the replay moves on. */
  hide() {
    this.#board.mark("time", []);
  }

  /**
   * Gives the band and the sums.
   * @param {TimeSpent} spent @param {number} lengthMs @param {(moment: Moment) => void} goTo
   */
  show({ moves, costs, moments, easy_ms }, lengthMs, goTo) {
    this.#tinted = moves.filter((it) => it.cost_ms >= LEAST_TINTED_MS);
    this.#tinted.sort((a, b) => a.cost_ms - b.cost_ms);
    this.draw(this.#played);

    const bars = costBars(costs, (part) => {
      const worst = moments.find((moment) => moment.part === part);
      const onclick = () => worst && goTo(worst);
      return h("button", { type: "button", class: "part", onclick }, partName(part));
    });
    const onBoard = toggle(t("insights.on_board"), this.#wanted, (on) => {
      this.#wanted = on;
      this.draw(this.#played);
    });
    const sums = bars && [
      h("h3", {}, t("insights.time_went")),
      h("p", { class: "note" }, t("insights.easy_move", { time: secondsWithUnit(easy_ms ?? 0) })),
      bars,
      onBoard,
    ];
    return { band: band(moves, lengthMs || 1), sums };
  }
}

/** Each cost, as long as it lasted, just before its move. @param {CostlyMove[]} moves @param {number} lengthMs */
function band(moves, lengthMs) {
  /** Where the next cost of the same move ends. @type {Map<number, number>} */
  const ends = new Map();
  const stretches = moves.map(({ move, ms, part, cost_ms }) => {
    const x = (ends.get(move) ?? ms) - cost_ms;
    ends.set(move, x);
    return svg("rect", { x, width: cost_ms, height: 1, fill: partColor(part) });
  });
  const frame = { viewBox: `0 0 ${lengthMs} 1`, preserveAspectRatio: "none" };
  return svg("svg", { class: "band", "aria-hidden": "true", ...frame }, ...stretches);
}
