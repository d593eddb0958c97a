/** @import { Mark } from "./board.js" */
/** @import { Guess, Person, Reason } from "../protocol.js" */
import { t } from "../lib/words.js";
import { shownName } from "../ui/format.js";

/** @type {Record<"safe" | "mine" | "guess" | "clue" | "known", Omit<Mark, "x" | "y">>} */
export const LOOKS = {
  safe: { tone: "safe", label: "✓", says: t("board.safe") },
  mine: { tone: "mine", label: "!", says: t("board.mine") },
  guess: { tone: "focus", label: "?", says: t("board.best_guess") },
  clue: { tone: "focus", says: t("board.clue") },
  known: { tone: "mine", label: "!", says: t("board.known_mine") },
};

/** @param {[number, number][]} points @param {Omit<Mark, "x" | "y">} look @returns {Mark[]} */
export function marksAt(points, look) {
  return points.map(([x, y]) => ({ x, y, ...look }));
}

/** The coach's argument, drawn. @param {{reason?: Reason, guess?: Guess}} finding */
export function argumentMarks({ reason, guess }) {
  if (!reason) return marksAt(guess ? [guess.cell] : [], LOOKS.guess);
  return [
    ...marksAt(reason.numbers, LOOKS.clue),
    ...marksAt(reason.known, LOOKS.known),
    ...marksAt(reason.mines, LOOKS.mine),
    ...marksAt(reason.safe, LOOKS.safe),
  ];
}

/** Only a certainty reads as 0 or 100. @param {number} risk */
export function wholePercent(risk) {
  return risk === 0 || risk === 1 ? risk * 100 : Math.min(99, Math.max(1, Math.round(risk * 100)));
}

/** @param {number} color */
export function seatColor(color) {
  return `var(--seat-${color})`;
}

/** A ring where the last move was made. @param {[number, number]} point @param {{players?: Person[], colors?: number[]}} [game] @returns {Mark} */
export function lastMove([x, y], { players = [], colors = [] } = {}, seat = 0) {
  const says =
    players.length > 1
      ? t("board.last_move_of", { name: shownName(players[seat]) })
      : t("board.last_move");
  return { x, y, tone: "last", color: seatColor(colors[seat] ?? seat), says };
}
