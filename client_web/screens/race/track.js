/** @import { RaceState } from "../../protocol.js" */
import { progressBars } from "../../game/bars.js";
import { LEVELS } from "../../game/levels.js";
import { GamePanel } from "../../game/panel.js";
import { GameSession } from "../../game/session.js";
import { sound } from "../../game/sound.js";
import { connection } from "../../net/connection.js";
import { fill, h, setText } from "../../ui/dom.js";
import { tool } from "../../ui/widgets.js";
import { describeRun, inOrder, ownSeat } from "./racers.js";

const TICK_MS = 50;

/**
 * One round, as a racer sees it: the countdown, their board, and everyone's bars.
 * @param {HTMLElement} root @param {RaceState} first @param {AbortSignal} signal
 */
export function track(root, first, signal) {
  const [panel, bars] = [new GamePanel(signal), progressBars(signal)];
  const banner = h("div", { class: "banner", "aria-hidden": "true" });
  const tally = `Round ${first.round}${first.open_boards ? " · open" : ""}`;
  const leave = () => {
    connection.send({ type: "leave_race", race: first.race });
    location.hash = "/race";
  };
  panel.actions = () => h("p", { class: "note" }, "The standings follow when everyone is done.");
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
