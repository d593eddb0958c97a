/** @import { GameState } from "../protocol.js" */
/** @import { Child } from "../ui/dom.js" */

import { seatColor } from "../board/marks.js";
import { about } from "../game/frame.js";
import { address, fullAddress } from "../lib/addresses.js";
import { navigate } from "../lib/navigation.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { h } from "../ui/dom.js";
import { messageOf } from "../ui/format.js";
import { notify } from "../ui/notices.js";
import { copy } from "../ui/share.js";
import { button, playerName } from "../ui/widgets.js";

const POLL_MS = 1500;
const MOST_POLLS = 400;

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
  const share = () =>
    invite &&
    copy(t("play.invitation"), fullAddress("join", { game, invite }), t("play.invitation_copied"));
  return [
    about(t("play.coop"), invite && button(t("play.copy_invitation"), share, "primary"), follow),
    h("ul", { class: "seats", "aria-label": t("play.players") }, seats),
  ];
}

/** @param {string} ended */
export function goToNextBoard(ended) {
  connection.ask({ type: "next_game", game: ended }, "game").then(
    ({ game }) => navigate(address("watch", { game })),
    (error) => notify(messageOf(error)),
  );
}

/** Opens the next board once a teammate starts it. @param {string} ended @param {AbortSignal} signal */
export async function keepUpWithTeam(ended, signal) {
  for (let polls = 0; polls < MOST_POLLS; polls++) {
    await new Promise((resume) => setTimeout(resume, POLL_MS));
    if (signal.aborted) return;
    const request = /** @type {const} */ ({ type: "next_game", game: ended, begin: false });
    const next = await connection.ask(request, "game").catch(() => undefined);
    if (next && !signal.aborted) return navigate(address("watch", { game: next.game }));
  }
}
