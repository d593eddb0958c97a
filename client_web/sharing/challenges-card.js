/** @import { ChallengeSummary } from "../protocol.js" */
/** @import { Column } from "../ui/widgets.js" */

import { describeLevel } from "../game/levels.js";
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { fill, h } from "../ui/dom.js";
import { messageOf, seconds } from "../ui/format.js";
import { card, playerName, table } from "../ui/widgets.js";

/** @type {Column<ChallengeSummary>[]} */
const COLUMNS = [
  {
    title: t("sharing.challenge"),
    cell: ({ challenge, level, time_ms }) =>
      h(
        "a",
        { href: address("challenge", { challenge }) },
        t("sharing.level_in", {
          level: describeLevel({ level, no_guess: false }),
          seconds: seconds(time_ms),
        }),
      ),
  },
  { title: t("sharing.from"), class: "grow", cell: (it) => playerName(it.challenger) },
  { title: t("sharing.attempts"), class: "number", cell: (it) => it.attempts },
];

/** The challenges that the player made or took up. It shows only if there are any. @param {AbortSignal} signal */
export function challengesCard(signal) {
  const list = h("div");
  const element = Object.assign(card(t("sharing.challenges"), list), { hidden: true });
  async function show() {
    try {
      const request = /** @type {const} */ ({ type: "board_challenges" });
      const { challenges } = await connection.askWithRetry(request, "board_challenges", signal);
      element.hidden = !challenges.length;
      fill(list, table(t("sharing.challenges"), COLUMNS, challenges));
    } catch (error) {
      element.hidden = false;
      fill(list, h("p", { class: "problem" }, messageOf(error)));
    }
  }
  connection.whenOnline(show, signal);
  return element;
}
