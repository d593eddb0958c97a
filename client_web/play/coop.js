/** @import { GameState, Replay } from "../protocol.js" */
/** @import { Child } from "../ui/dom.js" */

import { seatColor } from "../board/marks.js";
import { about } from "../game/frame.js";
import { address, fullAddress } from "../lib/addresses.js";
import { redirect } from "../lib/navigation.js";
import { settings } from "../lib/settings.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { follow } from "../net/follow.js";
import { h } from "../ui/dom.js";
import { messageOf } from "../ui/format.js";
import { notices, notify } from "../ui/notices.js";
import { HAS_SHEET, share } from "../ui/share.js";
import { button, playerName } from "../ui/widgets.js";

/**
 * The players of a co-op game, in their colours.
 * @param {Omit<GameState, "rows">} game @param {Child} followLink
 */
export function team({ game, invite, players, colors }, followLink) {
  const seats = players.map((player, seat) => {
    const item = h("li", {}, playerName(player));
    item.style.setProperty("--seat", seatColor(colors?.[seat] ?? seat));
    return item;
  });
  const sendInvitation = () =>
    invite &&
    share(
      t("play.invitation"),
      { url: fullAddress("join", { game, invite }) },
      t("play.invitation_copied"),
    );
  return [
    about(
      t("play.coop"),
      invite &&
        button(
          HAS_SHEET ? t("ui.share_invitation") : t("play.copy_invitation"),
          sendInvitation,
          "primary",
        ),
      followLink,
    ),
    h("ul", { class: "seats", "aria-label": t("play.players") }, seats),
  ];
}

/**
 * The next board takes this one's place in the history, or Back would only lead forward again.
 * @param {string} ended @param {AbortSignal} signal @param {boolean} [begin]
 */
export async function goToNextBoard(ended, signal, begin = true) {
  const { listed } = settings.read();
  const request = /** @type {const} */ ({ type: "next_game", game: ended, begin, listed });
  try {
    const { game } = await connection.askWithRetry(request, "game", signal);
    if (!signal.aborted) redirect(address("watch", { game }) + location.search);
  } catch (error) {
    if (!signal.aborted) notify(messageOf(error));
  }
}

/** Opens the next board once a teammate begins it. @param {string} ended @param {AbortSignal} signal */
export function keepUpWithTeam(ended, signal) {
  followTeam(ended, (going) => going && goToNextBoard(ended, signal, false), signal);
}

/** Calls a teammate who is looking at the replay, once the team goes on. @param {Replay} replay @param {AbortSignal} signal */
export function offerNextBoard({ game, colors, players }, signal) {
  if (!colors || !players.some(({ id }) => id === connection.player?.id)) return;
  const join = button(t("play.join_next_board"), () => goToNextBoard(game, signal, false), "quiet");
  const call = h("p", {}, t("play.team_went_on"), " ", join);
  signal.addEventListener("abort", () => call.remove());
  followTeam(game, (going) => (going ? notices.append(call) : call.remove()), signal);
}

/** @param {string} ended @param {(going: boolean) => unknown} listener @param {AbortSignal} signal */
function followTeam(ended, listener, signal) {
  const request = /** @type {const} */ ({ type: "follow_team", game: ended });
  follow(request, "next_board", ({ game }) => listener(Boolean(game)), signal).catch(
    (error) => signal.aborted || notify(messageOf(error)),
  );
}
