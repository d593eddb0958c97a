import { Board } from "../board/board.js";
import { t } from "../lib/words.js";
import { h } from "../ui/dom.js";
import { bindBoard } from "./bind-board.js";
import { GameSession } from "./session.js";

/** A small board in a box of fixed shape, whatever the board's own. @param {string} label */
export function thumbnail(label) {
  const board = new Board({ label, picture: true });
  return { board, element: h("div", { class: "thumbnail" }, board.element) };
}

/** A thumbnail that moves with its game. @param {string} game @param {AbortSignal} signal */
export function liveThumbnail(game, signal) {
  const { board, element } = thumbnail(t("game.the_board"));
  const session = GameSession.watch(game, signal, { preview: true });
  bindBoard(session, board, signal);
  return { session, element };
}
