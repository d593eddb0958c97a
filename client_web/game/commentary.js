/** @import { Change, GameSession } from "./session.js" */
import { describeCell } from "../board/words.js";
import { plural, seconds } from "../ui/format.js";

/** Sums up a change for a screen reader, or gives "" if it needs no words. @param {GameSession} session @param {Change} change */
export function commentOn(session, { made, update, answered, ended }) {
  if (ended) return describeEnding(session);
  const left = `${plural(session.minesLeft, "mine")} left.`;
  if (made?.action === "flag" || made?.action === "unflag") {
    const now = session.cell(made.y * (session.size?.width ?? 0) + made.x);
    if (now === "F") return `Flagged. ${left}`;
    return now === "#" ? `Flag removed. ${left}` : "Already open.";
  }
  if (!update || answered?.action.endsWith("flag")) return "";
  if (update.status === "paused") return "Paused.";
  if (update.cells.length > 1) return `Opened ${plural(update.cells.length, "cell")}.`;
  if (update.cells.length === 0) return answered ? "Nothing opened." : "";
  const [x, y, character] = update.cells[0];
  return `${/\d/.test(character) ? "Opened " : ""}${describeCell(character, x, y)}.`;
}

/** @param {GameSession} session */
function describeEnding({ state, clock }) {
  const time = `${seconds(clock.ms)} seconds`;
  if (state?.status !== "won") return `Lost after ${time}.`;
  const { personal_best, rank, unranked } = state.result ?? {};
  const extras = [personal_best && "A personal best.", rank && `Rank ${rank}.`, unranked];
  return [`Won in ${time}.`, ...extras].filter(Boolean).join(" ");
}
