/** @import { GamePanel } from "../game/panel.js" */
/** @import { Visit } from "../lib/navigation.js" */

import { onKeys } from "../board/keyboard.js";
import { coachedPanel } from "../coach/coached-panel.js";
import { progressBars } from "../game/bars.js";
import { about } from "../game/frame.js";
import { restartButton } from "../game/hud.js";
import { Playback } from "../game/playback.js";
import { GameSession } from "../game/session.js";
import { thumbnail } from "../game/thumbnail.js";
import { AbortSequence } from "../lib/abort-sequence.js";
import { address } from "../lib/addresses.js";
import { rememberQuery } from "../lib/navigation.js";
import { settings } from "../lib/settings.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { fill, h } from "../ui/dom.js";
import { seconds } from "../ui/format.js";
import { linkButton } from "../ui/widgets.js";

const GHOST_STEP_MS = 50;

/** An ended game's board again, beside the ghost of that game if it was won. @param {Visit} visit */
export default async function retry({ root, params: { game }, query, signal }) {
  const replay = await connection.askWithRetry({ type: "replay", game }, "replay", signal);
  if (signal.aborted) return;
  const withGhost = replay.status === "won" || query.has("ghost");
  const attempts = new AbortSequence(signal);
  const panel = coachedPanel(signal);
  panel.actions = ({ id }) =>
    linkButton(t("play.compare"), address("replays", { games: [`${id}`, game] }));
  fill(
    panel.lead,
    about(withGhost ? t("play.ghost_race") : t("game.retry"), h("p", {}, t("play.not_ranked"))),
  );
  fill(panel.hud.middle, restartButton(t("ui.try_again"), start));
  fill(root, panel.element);
  onKeys({ F2: start }, signal);
  if (withGhost) runGhost(new Playback(replay), panel, signal);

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

/** Keeps the playback at the player's own clock. @param {Playback} playback @param {GamePanel} panel @param {AbortSignal} signal */
function runGhost(playback, panel, signal) {
  const { players, status, time_ms } = playback.replay;
  const [bars, ghost] = [progressBars(signal), thumbnail(t("play.ghost_board"))];
  panel.lead.append(bars.element, ghost.element);
  playback.draw(ghost.board);

  function draw() {
    const { session } = panel;
    if (playback.seek(playback.playedBy(session?.clock.ms ?? 0))) playback.draw(ghost.board);
    const progress = session?.progress ?? 0;
    bars.show([
      {
        player: "you",
        name: t("play.you"),
        own: true,
        progress,
        status: session?.state?.status ?? "",
      },
      {
        ...players[0],
        player: "ghost",
        name: t("play.ghost_name", { name: players[0].name, seconds: seconds(time_ms) }),
        progress: playback.progress,
        status: playback.atEnd ? status : "",
      },
    ]);
  }
  const timer = setInterval(draw, GHOST_STEP_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  draw();
}
