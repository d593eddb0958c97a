/** @import { Visit } from "../lib/navigation.js" */
/** @import { BoardChallenge } from "../protocol.js" */
import { progressBars } from "../game/bars.js";
import { about } from "../game/frame.js";
import { describeSize } from "../game/levels.js";
import { GamePanel } from "../game/panel.js";
import { GameSession } from "../game/session.js";
import { redirect } from "../lib/navigation.js";
import { every } from "../lib/timers.js";
import { t, tNodes } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { fill, h } from "../ui/dom.js";
import { isolated, seconds, shownName } from "../ui/format.js";
import { empty } from "../ui/states.js";
import { button, page } from "../ui/widgets.js";
import { hasEnded, outcome, ownRun, showComparison } from "./comparison.js";

const STEP_MS = 100;

/** A friend's challenge: first the offer, then the one attempt, then the comparison. @param {Visit} visit */
export default async function challengeScreen(visit) {
  const { root, params, signal } = visit;
  const read = () =>
    connection.askWithRetry(
      { type: "board_challenge", challenge: params.challenge },
      "board_challenge",
      signal,
    );
  const challenge = await read();
  if (signal.aborted) return;
  const own = ownRun(challenge);
  if (own) return hasEnded(own) ? showComparison(challenge, read, visit) : play(challenge, visit);

  const { player, time_ms } = challenge.challenger;
  const accept = button(t("sharing.accept"), () => play(challenge, visit), "primary");
  fill(
    root,
    page(
      tNodes("sharing.challenges_you", { name: h("bdi", {}, shownName(player)) }),
      describeSize(challenge),
      empty(
        t("sharing.can_you_beat", { seconds: seconds(time_ms) }),
        t("sharing.one_attempt"),
        accept,
      ),
    ),
  );
}

/** The ghost is only a bar, since its cells would give the board away. @param {BoardChallenge} challenge @param {Visit} visit */
function play({ challenge, challenger, pace }, { root, signal }) {
  const [panel, bars] = [new GamePanel(signal), progressBars(signal)];
  panel.actions = ({ state }) => [
    state && h("p", { class: "ghost-outcome" }, outcome(state, challenger)),
    button(t("play.compare"), () => redirect(location.href), "primary"),
  ];
  const title = t("sharing.challenge");
  fill(panel.lead, about(title, h("p", {}, t("play.not_ranked"))), bars.element);
  fill(panel.hud.middle, h("span", { class: "tally" }, t("play.one_attempt")));
  fill(root, h("h1", { class: "unseen" }, title), panel.element);
  const session = GameSession.start({ type: "play_board_challenge", challenge }, signal);
  panel.show(session);

  const time = seconds(challenger.time_ms);
  const name = t("play.ghost_name", {
    name: `\u200e${isolated(challenger.player)}`,
    seconds: time,
  });
  function draw() {
    const { state, clock, progress } = session;
    const begun = state && state.status !== "ready";
    const ghost = begun ? pace.filter((ms) => ms <= clock.ms).length / pace.length : progress;
    bars.show([
      { player: "you", name: t("play.you"), own: true, progress, status: state?.status ?? "" },
      { player: "ghost", name, progress: ghost, status: ghost < 1 ? "" : "won" },
    ]);
  }
  every(STEP_MS, draw, signal);
  draw();
}
