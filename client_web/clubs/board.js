/** @import { Visit } from "../lib/navigation.js" */
import { coachedPanel } from "../coach/coached-panel.js";
import { about } from "../game/frame.js";
import { afterGame } from "../game/panel.js";
import { GameSession } from "../game/session.js";
import { address } from "../lib/addresses.js";
import { navigate, redirect } from "../lib/navigation.js";
import { t } from "../lib/words.js";
import { Refusal } from "../net/refusal.js";
import { fill, h } from "../ui/dom.js";
import { empty, failure } from "../ui/states.js";
import { button, linkButton } from "../ui/widgets.js";

/** The address that a press has just asked to begin. An address alone never begins an attempt. */
let asked = "";

/** @param {string} label @param {{club: string, week: number, board: number}} where @param {"" | "primary"} tone */
export function boardButton(label, where, tone) {
  function begin() {
    asked = address("clubBoard", { ...where, board: where.board + 1 });
    (asked === location.pathname ? redirect : navigate)(asked);
  }
  return button(label, begin, tone);
}

/** The viewer's one attempt at a club's board. The address counts boards from 1. @param {Visit} visit */
export default function clubBoard({ root, params, signal }) {
  const { club } = params;
  const where = { club, week: Number(params.week), board: Number(params.board) - 1 };
  const begin = asked === location.pathname;
  asked = "";

  const back = () => linkButton(t("clubs.back"), address("club", { club }), "primary");
  const [panel, title] = [coachedPanel(signal), t("clubs.board", { number: where.board + 1 })];
  panel.actions = (session) => [back(), ...afterGame(session)];
  fill(panel.lead, about(title, h("a", { href: address("club", { club }) }, t("clubs.club"))));
  fill(panel.hud.middle, h("span", { class: "tally" }, t("play.one_attempt")));
  fill(root, h("h1", { class: "unseen" }, title), panel.element);
  const session = GameSession.start({ type: "play_club_board", ...where, begin }, signal);
  panel.show(session);
  session.failed.on((error) => {
    const notBegun = error instanceof Refusal && error.key === "clubs.not_begun";
    const start = boardButton(t("clubs.play"), where, "primary");
    panel.cover(notBegun ? empty(title, t("clubs.attempt_rules"), start) : failure(error, back()));
  }, signal);
}
