/** @import { Visit } from "../lib/navigation.js" */

import { coachedPanel } from "../coach/coached-panel.js";
import { about } from "../game/frame.js";
import { isRanked, LEVEL_NAMES } from "../game/levels.js";
import { afterGame } from "../game/panel.js";
import { GameSession } from "../game/session.js";
import { address } from "../lib/addresses.js";
import { navigate, redirect, rememberQuery } from "../lib/navigation.js";
import { settings } from "../lib/settings.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { Refusal } from "../net/refusal.js";
import { fill, h } from "../ui/dom.js";
import { dailyLink, empty, failure } from "../ui/states.js";
import { linkButton, page } from "../ui/widgets.js";
import { shareButton } from "./daily-share.js";

/** The address that a click has just asked to begin. An address alone never begins an attempt. */
let asked = "";

/** A link that begins the attempt, or resumes it. @param {string} label @param {string} day @param {string} level */
export function attemptLink(label, day, level) {
  const href = address("dailyAttempt", { level, day });
  const link = linkButton(label, href, "primary");
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    asked = href;
    if (link.pathname === location.pathname) redirect(href);
    else navigate(href);
  });
  return link;
}

/** The viewer's one attempt at a day's board. @param {Visit} visit */
export default async function attempt({ root, params: { level }, query, signal }) {
  if (!isRanked(level))
    return fill(root, page(t("play.daily"), t("play.no_such_daily"), dailyLink()));
  const today = () => connection.askWithRetry({ type: "daily" }, "daily", signal);
  const day = query.get("day") || (await today()).day;
  const begin = asked === address("dailyAttempt", { level, day });
  asked = "";
  if (signal.aborted) return;
  rememberQuery({ day });

  const panel = coachedPanel(signal);
  panel.actions = (session) => {
    if (!session.state) return [];
    const { game, status, result } = session.state;
    const { progress } = session;
    const outcome = {
      level,
      game,
      status,
      progress,
      time_ms: result?.elapsed_ms,
      rank: result?.rank,
    };
    return [shareButton(day, outcome, signal), ...afterGame(session)];
  };
  const ranking = h("a", { href: address("ranks", { level, period: "daily" }) }, t("play.ranking"));
  const title = t("play.daily_of", { day });
  fill(panel.lead, about(title, h("p", {}, LEVEL_NAMES[level]), ranking));
  fill(panel.hud.middle, h("span", { class: "tally" }, t("play.one_attempt")));
  fill(root, panel.element);
  const { listed } = settings.read();
  const session = GameSession.start({ type: "play_daily", level, day, begin, listed }, signal);
  panel.show(session);
  session.failed.on((error) => {
    const notBegun = error instanceof Refusal && error.key === "daily.not_begun";
    const start = attemptLink(t("play.begin_daily"), day, level);
    panel.cover(
      notBegun ? empty(title, t("play.daily_rules"), start) : failure(error, dailyLink()),
    );
  }, signal);
}
