/** @import { GameState } from "../protocol.js" */
/** @import { Child } from "../ui/dom.js" */

import { seatColor } from "../board/marks.js";
import { about } from "../game/frame.js";
import { connection } from "../net/connection.js";
import { h } from "../ui/dom.js";
import { messageOf } from "../ui/format.js";
import { notify } from "../ui/notices.js";
import { copy, linkTo } from "../ui/share.js";
import { button, playerName } from "../ui/widgets.js";

const LOOK_EVERY_MS = 1500;
const MOST_LOOKS = 400;

/**
 * The players of a co-op game, in their colours.
 * @param {Omit<GameState, "rows">} game @param {Child} follow
 */
export function team({ game, invite, players }, follow) {
  const seats = players.map((player, seat) => {
    const item = h("li", {}, playerName(player));
    item.style.setProperty("--seat", seatColor(seat));
    return item;
  });
  const share = () => copy("Invitation", linkTo(`/join/${game}/${invite}`));
  return [
    about("Co-op", invite && button("Copy invitation", share, "primary"), follow),
    h("ul", { class: "seats", "aria-label": "Players" }, seats),
  ];
}

/** @param {string} ended */
export function goToNextBoard(ended) {
  connection.ask({ type: "next_game", game: ended }, "game").then(
    ({ game }) => location.assign(`#/watch/${game}`),
    (error) => notify(messageOf(error)),
  );
}

/** Goes along once a teammate begins the next board. @param {string} ended @param {AbortSignal} signal */
export async function keepUpWithTeam(ended, signal) {
  for (let looks = 0; looks < MOST_LOOKS; looks++) {
    await new Promise((resume) => setTimeout(resume, LOOK_EVERY_MS));
    if (signal.aborted) return;
    const request = /** @type {const} */ ({ type: "next_game", game: ended, begin: false });
    const next = await connection.ask(request, "game").catch(() => undefined);
    if (next && !signal.aborted) return location.assign(`#/watch/${next.game}`);
  }
}
