/** @import { GameSession } from "../game/session.js" */
/** @import { RaceState } from "../protocol.js" */
import { Stored } from "../lib/storage.js";
import { every } from "../lib/timers.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { setNotice } from "../ui/notices.js";

const CHECK_MS = 100;
const WARNING_MS = 20_000;
/** The count goes in steps, since a screen reader says each one. */
const STEP_SECONDS = 5;

/** So that a reload does not start the count again. */
const lastMove = new Stored("race-move", { game: "", at: 0 });

/** Says so before a racer is put out for making no move. @param {GameSession} session @param {RaceState} race @param {AbortSignal} signal */
export function warnOfIdleness(session, { idle_ms, first_move_ms }, signal) {
  const kept = lastMove.read();
  let since = kept.game === session.id ? kept.at : 0;
  let moved = false;
  session.changed.on(({ made }) => {
    const { state } = session;
    moved ||= Boolean(made || state?.n);
    if (made) since = Date.now();
    else if (state) since ||= Date.now() - (moved ? 0 : state.elapsed_ms);
  }, signal);
  function warn() {
    const allowed = (!moved && first_move_ms) || idle_ms;
    const left = since + allowed - Date.now();
    const due = since && session.playable && connection.online && left > 0;
    const count = Math.ceil(left / 1000 / STEP_SECONDS) * STEP_SECONDS;
    const warned = due && left < Math.min(WARNING_MS, (allowed * 2) / 3);
    setNotice("idle", warned ? t("races.idle_warning", { count }) : "");
  }
  every(CHECK_MS, warn, signal);
  const keep = () => lastMove.write({ game: session.id ?? "", at: since });
  addEventListener("pagehide", keep, { signal });
  signal.addEventListener("abort", () => {
    keep();
    setNotice("idle", "");
  });
}
