import { address, fullAddress } from "../lib/addresses.js";
import { navigate } from "../lib/navigation.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { shareLink } from "../ui/share.js";
import { button } from "../ui/widgets.js";

/** For a game that the player won alone. It offers the link, and opens the challenge's page. @param {string} game */
export function boardChallengeButton(game) {
  return button(t("sharing.challenge_a_friend"), async () => {
    const from = location.href;
    const request = /** @type {const} */ ({ type: "new_board_challenge", game });
    const { challenge } = await connection.askAsPlayer(request, "board_challenge");
    if (location.href !== from) return;
    navigate(address("challenge", { challenge }));
    shareLink(fullAddress("challenge", { challenge }));
  });
}
