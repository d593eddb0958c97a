/** @import { Update } from "../protocol.js" */
/** @import { Change, GameSession } from "./session.js" */
import { describeCell } from "../board/words.js";
import { phrase, t } from "../lib/words.js";
import { seconds } from "../ui/format.js";

/** Sums up a change for a screen reader, or gives "" if it needs no words. @param {GameSession} session @param {Change} change @param {boolean} turned Whether the board's rows run down the screen. */
export function commentOn(session, { made, drawn, update, answered, ended }, turned) {
  if (ended) return describeEnding(session);
  const count = session.minesLeft;
  if (made?.action === "flag" || made?.action === "unflag") {
    const now = session.cell(made.y * (session.size?.width ?? 0) + made.x);
    if (now === "F") return t("game.flagged", { count });
    return now === "#" ? t("game.unflagged", { count }) : t("game.already_open");
  }
  if (drawn) {
    const width = session.size?.width ?? 1;
    /** @type {Update["cells"]} */
    const cells = [...drawn].map(([index, it]) => [index % width, Math.floor(index / width), it]);
    return describeCells(cells, turned) || t("game.nothing_opened");
  }
  if (!update || answered?.drawn) return "";
  if (update.status === "paused") return t("game.say_paused");
  return describeCells(update.cells, turned) || (answered ? t("game.nothing_opened") : "");
}

/** @param {Update["cells"]} cells @param {boolean} turned */
function describeCells(cells, turned) {
  if (cells.length === 0) return "";
  if (cells.length > 1) return t("game.opened_cells", { count: cells.length });
  const [x, y, character] = cells[0];
  const cell = describeCell(character, x, y, turned);
  return /\d/.test(character) ? t("game.opened_cell", { cell }) : t("game.changed_cell", { cell });
}

/** @param {GameSession} session */
function describeEnding({ state, clock }) {
  const time = seconds(clock.ms);
  if (state?.status !== "won") return t("game.say_lost", { seconds: time });
  const { personal_best, rank, unranked, unranked_phrase } = state.result ?? {};
  const extras = [
    personal_best && !state.day && t("game.say_best"),
    personal_best && rank && t("game.say_rank", { rank }),
    unranked && phrase(unranked_phrase, unranked),
  ];
  return [t("game.say_won", { seconds: time }), ...extras].filter(Boolean).join(" ");
}
