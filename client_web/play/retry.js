/** @import { Visit } from "../lib/navigation.js" */

import { onKeys } from "../board/keyboard.js";
import { coachedPanel } from "../coach/coached-panel.js";
import { about } from "../game/frame.js";
import { restartButton } from "../game/hud.js";
import { GameSession } from "../game/session.js";
import { AbortSequence } from "../lib/abort-sequence.js";
import { address } from "../lib/addresses.js";
import { rememberQuery } from "../lib/navigation.js";
import { settings } from "../lib/settings.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { fill, h } from "../ui/dom.js";
import { linkButton } from "../ui/widgets.js";
import { Ghost } from "./ghost.js";
import { dismissal } from "./unfinished.js";

/** An ended game's board again, beside the ghost of that game if it was won. @param {Visit} visit */
export default async function retry({ root, params: { game }, query, signal }) {
  const replay = await connection.askWithRetry({ type: "replay", game }, "replay", signal);
  if (signal.aborted) return;
  const ghost = replay.status === "won" || query.has("ghost") ? new Ghost(replay) : undefined;
  let dismiss = () => {};
  const attempts = new AbortSequence(signal);
  const panel = coachedPanel(signal);
  panel.actions = (session) => [
    ghost?.outcome(session),
    linkButton(t("play.compare"), address("replays", { games: [`${session.id}`, game] })),
  ];
  panel.shown.on((shown) => (dismiss = dismissal(shown.session, shown.signal)), signal);
  fill(
    panel.lead,
    about(ghost ? t("play.ghost_race") : t("game.retry"), h("p", {}, t("play.not_ranked"))),
  );
  fill(panel.hud.middle, restartButton(t("ui.try_again"), start));
  fill(root, panel.element);
  onKeys({ F2: start }, signal);
  ghost?.run(panel, signal);

  function start() {
    dismiss();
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
