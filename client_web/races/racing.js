/** @import { RaceState } from "../protocol.js" */

import { coachedPanel } from "../coach/coached-panel.js";
import { progressBars } from "../game/bars.js";
import { LEVELS } from "../game/levels.js";
import { GameSession } from "../game/session.js";
import { sound } from "../game/sound.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h, setText } from "../ui/dom.js";
import { button, tool } from "../ui/widgets.js";
import { leaveRace } from "./own-race.js";
import { describeRun, inOrder, ownSeat } from "./racers.js";

const TICK_MS = 50;

/**
 * One round, as a racer sees it: the countdown, their board, and everyone's bars.
 * @param {HTMLElement} root @param {RaceState} first
 * @param {(race: RaceState) => void} stepOff @param {AbortSignal} signal
 */
export function racingScreen(root, first, stepOff, signal) {
  let latest = first;
  const [panel, bars] = [coachedPanel(signal), progressBars(signal)];
  const banner = h("div", { class: "banner", "aria-hidden": "true" });
  const tally = `Round ${first.round}${first.open_boards ? " · open" : ""}`;
  function leave() {
    if (panel.session?.ended) return leaveRace(first.race);
    const warning = h("p", {}, "Your run ends here, and you give up your seat.");
    const confirm = button("Leave", () => leaveRace(first.race), "danger");
    openDialog("Leave the race?", h("div", { class: "stack" }, warning, confirm));
  }
  panel.actions = () => [
    h("p", { class: "note" }, "The round ends when everyone is done."),
    button("Standings so far", () => stepOff(latest)),
  ];
  panel.addTools(tool("leave", "Leave race", leave));
  panel.console.append(banner);
  fill(panel.lead, bars.element);
  fill(panel.hud.middle, h("span", { class: "tally" }, tally));
  fill(root, h("h1", { class: "unseen" }, "Race"), panel.element);

  // The empty board is in place, so that the hand can be too.
  const { width, height, mines } = LEVELS[first.level];
  panel.board.resize(width, height);
  panel.hud.show(mines, { ms: 0, running: false });
  panel.status = "ready";
  panel.focus();
  setText(panel.prompt, first.open_boards ? "Anyone can watch your board." : "Get ready.");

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
    panel.say("Go.");
  };
}
