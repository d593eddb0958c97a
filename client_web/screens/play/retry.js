/** @import { Visit } from "../../app/router.js" */
import { rememberQuery } from "../../app/router.js";
import { settings } from "../../app/settings.js";
import { Succession } from "../../app/succession.js";
import { onKeys } from "../../board/keyboard.js";
import { progressBars } from "../../game/bars.js";
import { about } from "../../game/frame.js";
import { restartButton } from "../../game/hud.js";
import { GamePanel } from "../../game/panel.js";
import { GameSession } from "../../game/session.js";
import { Tape } from "../../game/tape.js";
import { thumbnail } from "../../game/thumbnail.js";
import { connection } from "../../net/connection.js";
import { fill, h } from "../../ui/dom.js";
import { seconds } from "../../ui/format.js";
import { linkButton } from "../../ui/widgets.js";

const GHOST_STEP_MS = 50;

/** An ended game's board again, beside the ghost of that game if it was won. @param {Visit} visit */
export default async function retry({ root, params: { game }, query, signal }) {
  const replay = await connection.insist({ type: "replay", game }, "replay", signal);
  if (signal.aborted) return;
  const haunted = replay.status === "won" || query.has("ghost");
  const attempts = new Succession(signal);
  const panel = new GamePanel(signal);
  panel.actions = ({ id }) => linkButton("Compare", `/replays/${id},${game}`);
  fill(panel.lead, about(haunted ? "Ghost race" : "Retry", h("p", {}, "Not ranked")));
  fill(panel.hud.middle, restartButton("Try again", start));
  fill(root, panel.element);
  onKeys({ F2: start }, signal);
  if (haunted) runGhost(new Tape(replay), panel, signal);

  function start() {
    const [leave, { listed }] = [attempts.next(), settings.read()];
    const session = GameSession.start({ type: "retry", game, listed }, leave);
    const remember = () =>
      rememberQuery({ ...Object.fromEntries(query), attempt: `${session.id}` });
    session.changed.on(({ cells }) => !cells && remember(), leave);
    panel.show(session);
  }

  const attempt = query.get("attempt");
  if (!attempt) return start();
  const leave = attempts.next();
  const session = GameSession.watch(attempt, leave);
  // Someone who was sent this address gets an attempt of their own.
  session.changed.on(() => session.state && !session.seated && start(), leave);
  panel.show(session);
  session.failed.on(start, leave);
}

/** Keeps the tape at the player's own clock. @param {Tape} tape @param {GamePanel} panel @param {AbortSignal} signal */
function runGhost(tape, panel, signal) {
  const { players, status, time_ms } = tape.replay;
  const [bars, ghost] = [progressBars(signal), thumbnail("The ghost’s board")];
  panel.lead.append(bars.element, ghost.element);
  tape.draw(ghost.board);

  function draw() {
    const { session } = panel;
    if (tape.wind(tape.playedBy(session?.clock.ms ?? 0))) tape.draw(ghost.board);
    const progress = session?.progress ?? 0;
    bars.show([
      { player: "you", name: "You", own: true, progress, status: session?.state?.status ?? "" },
      {
        ...players[0],
        player: "ghost",
        name: `${players[0].name}, ${seconds(time_ms)}`,
        progress: tape.progress,
        status: tape.atEnd ? status : "",
      },
    ]);
  }
  const timer = setInterval(draw, GHOST_STEP_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  draw();
}
