/** @import { GameState } from "../protocol.js" */
import { address, fullAddress } from "../lib/addresses.js";
import { navigate } from "../lib/navigation.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { shareLink } from "../ui/share.js";
import { button } from "../ui/widgets.js";

/**
 * Offers the link to a challenge from the player's own game, if one can be made from it.
 * @param {Pick<GameState, "game" | "status" | "rules">} ended
 */
export function boardChallengeButton({ game, status, rules }) {
  if (status !== "won" || rules.shared || rules.imported || rules.attempt) return false;
  return button(t("sharing.challenge_a_friend"), async () => {
    const from = location.href;
    const request = /** @type {const} */ ({ type: "new_board_challenge", game });
    const { challenge } = await connection.askAsPlayer(request, "board_challenge");
    if (location.href !== from) return;
    navigate(address("challenge", { challenge }));
    shareLink(fullAddress("challenge", { challenge }));
  });
}
