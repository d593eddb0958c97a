/** @import { RaceState } from "../protocol.js" */
import { coachedPanel } from "../coach/coached-panel.js";
import { progressBars } from "../game/bars.js";
import { LEVELS } from "../game/levels.js";
import { GameSession } from "../game/session.js";
import { sound } from "../game/sound.js";
import { t } from "../lib/words.js";
import { reactionTool } from "../matches/reactions.js";
import { fill, h, setText } from "../ui/dom.js";
import { controlRow } from "../ui/redraw.js";
import { showInTitle } from "../ui/title.js";
import { tool } from "../ui/widgets.js";
import { describeOpponent, verdict } from "./duel.js";
import { describeRound } from "./headlines.js";
import { pacingControls } from "./hosting.js";
import { warnOfIdleness } from "./idle-warning.js";
import { askToLeave } from "./leaving.js";
import { onwardControl } from "./match-room.js";
import { countdown, raceClock } from "./race-clock.js";
import { describeRun, inOrder, ownPlace, ownSeat, whyOut } from "./racers.js";
import { slideRows } from "./slide-rows.js";

const narrow = matchMedia("(width < 1000px) and (orientation: portrait)");

/**
 * One round, as a racer sees it: the countdown, their board, their place and their rivals.
 * @param {HTMLElement} root @param {RaceState} first
 * @param {(race: RaceState) => void} showStandings @param {AbortSignal} signal
 */
export function racingScreen(root, first, showStandings, signal) {
  let latest = first;
  const [panel, bars, clock] = [coachedPanel(signal), progressBars(signal), raceClock(signal)];
  const banner = countdown((count) => {
    panel.say(count);
    sound("flag");
  }, signal);
  const round = describeRound(first);
  const tally = first.open_boards ? t("races.round_open", { round }) : round;
  const [place, reason] = [h("b", { class: "own-place" }), h("p", { class: "problem" })];
  const [controls, afterwards] = [controlRow(signal), controlRow(signal)];
  const leave = () => askToLeave(latest, signal);
  const waiting = first.match ? t("matches.undecided") : t("races.round_ends");
  panel.actions = () => [reason, h("p", { class: "note" }, waiting), afterwards.element];
  const reactions = reactionTool(first.race);
  panel.addTools(reactions.opener, tool("leave", t("races.leave_race"), leave));
  panel.element.classList.add("racing");
  panel.console.append(banner.element);
  fill(panel.lead, h("div", { class: "race-line" }, place, clock.element), bars.element);
  // Below the board, which must not move when a control comes or goes.
  panel.foot.prepend(controls.element);
  controls.element.classList.add("race-controls");
  fill(panel.hud.middle, h("span", { class: "tally" }, tally));
  fill(root, h("h1", { class: "unseen" }, t("races.title")), panel.element, reactions.bar);

  // Drawn during the countdown, so that the player can position the pointer.
  const { width, height, mines } = LEVELS[first.level];
  panel.board.resize(width, height);
  panel.hud.show(mines, { ms: 0, running: false });
  panel.status = "ready";
  panel.focus();
  const prompt = first.open_boards ? t("races.board_is_open") : t("races.get_ready");
  setText(panel.prompt, first.match ? describeOpponent(first) : prompt);
  if (document.hidden) callUntilSeen(signal);

  /** @param {RaceState} race */
  return (race) => {
    if (race.winner && !latest.winner) panel.say(verdict(race));
    latest = race;
    const own = ownSeat(race);
    const runners = rivals(race).map((it) => ({
      ...it,
      person: it,
      detail: describeRun(it),
      own: it === own,
    }));
    slideRows(bars.element, () => bars.show(runners, { reorder: true }));
    setText(place, race.winner ? verdict(race) : ownPlace(race));
    const press = () => showStandings(race);
    controls.show([...pacingControls(race), race.winner && { label: t("matches.result"), press }]);
    afterwards.show([
      { label: t("races.standings_so_far"), press },
      race.match && onwardControl(race),
    ]);
    setText(reason, whyOut(race));
    clock.show(race);
    banner.show(race);
    if (!own?.game || panel.session) return;
    const session = GameSession.watch(own.game, signal);
    panel.show(session);
    warnOfIdleness(session, race, signal);
    panel.say(t("races.go"));
  };
}

/** The leader, the viewer, and as many of those around them as there is room for. @param {RaceState} race */
function rivals(race) {
  const [leader, ...rest] = inOrder(race).filter((it) => it.game || race.status === "countdown");
  const room = narrow.matches ? 2 : 5;
  const own = rest.findIndex(({ player }) => player === ownSeat(race)?.player);
  const from = Math.max(0, Math.min(own - Math.floor(room / 2), rest.length - room));
  return [leader, ...rest.slice(from, from + room)];
}

/** @param {AbortSignal} signal */
function callUntilSeen(signal) {
  const seen = new AbortController();
  document.addEventListener("visibilitychange", () => seen.abort(), { signal });
  signal.addEventListener("abort", () => seen.abort());
  showInTitle(t("races.call"), seen.signal);
}
