/** @import { Visit } from "../lib/navigation.js" */

import { coachedPanel } from "../coach/coached-panel.js";
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { linkButton } from "../ui/widgets.js";
import { Ghost } from "./ghost.js";
import { practise } from "./practice.js";

/** An ended game's board again, beside the ghost of that game if it was won. @param {Visit} visit */
export default async function retry(visit) {
  const { query, signal } = visit;
  const { game } = visit.params;
  const replay = await connection.askWithRetry({ type: "replay", game }, "replay", signal);
  if (signal.aborted) return;
  const ghost = replay.status === "won" || query.has("ghost") ? new Ghost(replay) : undefined;
  const panel = coachedPanel(signal);
  panel.actions = (session) => [
    ghost?.outcome(session),
    linkButton(t("play.compare"), address("replays", { games: [`${session.id}`, game] })),
  ];
  practise(visit, panel, ghost ? t("play.ghost_race") : t("game.retry"), { type: "retry", game });
  ghost?.run(panel, signal);
}
