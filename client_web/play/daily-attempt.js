/** @import { Visit } from "../lib/navigation.js" */

import { coachedPanel } from "../coach/coached-panel.js";
import { about } from "../game/frame.js";
import { isRanked, LEVEL_NAMES } from "../game/levels.js";
import { afterGame } from "../game/panel.js";
import { GameSession } from "../game/session.js";
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { fill, h } from "../ui/dom.js";
import { shareButton } from "./daily-share.js";

/** The viewer's one attempt at today's board. @param {Visit} visit */
export default function attempt({ root, params: { level }, signal }) {
  if (!isRanked(level)) throw new Error(t("play.no_such_daily"));
  const panel = coachedPanel(signal);
  panel.actions = (session) => {
    if (!session.state) return [];
    const { day = "", status, result } = session.state;
    const { progress } = session;
    const outcome = { level, status, progress, time_ms: result?.elapsed_ms, rank: result?.rank };
    return [shareButton(day, outcome), ...afterGame(session)];
  };
  const ranking = h("a", { href: address("ranks", { level, period: "daily" }) }, t("play.ranking"));
  fill(panel.lead, about(t("play.daily"), h("p", {}, LEVEL_NAMES[level]), ranking));
  fill(panel.hud.middle, h("span", { class: "tally" }, t("play.one_attempt")));
  fill(root, panel.element);
  panel.show(GameSession.start({ type: "play_daily", level }, signal));
}
