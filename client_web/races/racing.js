/** @import { RaceState } from "../protocol.js" */

import { coachedPanel } from "../coach/coached-panel.js";
import { progressBars } from "../game/bars.js";
import { LEVELS } from "../game/levels.js";
import { GameSession } from "../game/session.js";
import { sound } from "../game/sound.js";
import { t } from "../lib/words.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h, setText } from "../ui/dom.js";
import { button, tool } from "../ui/widgets.js";
import { leaveRace } from "./own-race.js";
import { describeRun, inOrder, ownSeat } from "./racers.js";

const TICK_MS = 50;

/**
 * One round, as a racer sees it: the countdown, their board, and everyone's bars.
 * @param {HTMLElement} root @param {RaceState} first
 * @param {(race: RaceState) => void} showStandings @param {AbortSignal} signal
 */
export function racingScreen(root, first, showStandings, signal) {
  let latest = first;
  const [panel, bars] = [coachedPanel(signal), progressBars(signal)];
  const banner = h("div", { class: "banner", "aria-hidden": "true" });
  const tally = first.open_boards
    ? t("races.round_open", { round: first.round })
    : t("races.round", { round: first.round });
  function leave() {
    if (panel.session?.ended) return leaveRace(first.race);
    const warning = h("p", {}, t("races.leave_warning"));
    const confirm = button(t("races.leave"), () => leaveRace(first.race), "danger");
    openDialog(t("races.leave_title"), h("div", { class: "stack" }, warning, confirm));
  }
  panel.actions = () => [
    h("p", { class: "note" }, t("races.round_ends")),
    button(t("races.standings_so_far"), () => showStandings(latest)),
  ];
  panel.addTools(tool("leave", t("races.leave_race"), leave));
  panel.console.append(banner);
  fill(panel.lead, bars.element);
  fill(panel.hud.middle, h("span", { class: "tally" }, tally));
  fill(root, h("h1", { class: "unseen" }, t("races.title")), panel.element);

  // Drawn during the countdown, so that the player can position the pointer.
  const { width, height, mines } = LEVELS[first.level];
  panel.board.resize(width, height);
  panel.hud.show(mines, { ms: 0, running: false });
  panel.status = "ready";
  panel.focus();
  setText(panel.prompt, first.open_boards ? t("races.board_is_open") : t("races.get_ready"));

  const startsAt = performance.now() + (first.starts_in_ms ?? 0);
  const timer = setInterval(() => {
    const count = `${Math.max(1, Math.ceil((startsAt - performance.now()) / 1000))}`;
    if (banner.textContent === count) return;
    setText(banner, count);
    panel.say(count);
    sound("flag");
  }, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));

  /** @param {RaceState} race */
  return (race) => {
    latest = race;
    const own = ownSeat(race);
    const runners = inOrder(race).map((it) => ({
      ...it,
      detail: describeRun(it),
      own: it === own,
    }));
    bars.show(runners, { reorder: true });
    if (!own?.game || panel.session) return;
    clearInterval(timer);
    banner.remove();
    panel.show(GameSession.watch(own.game, signal));
    panel.say(t("races.go"));
  };
}
