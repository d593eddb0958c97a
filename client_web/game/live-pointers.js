/** @import { Board } from "../board/board.js" */
/** @import { LivePointer } from "./live-pointer.js" */
/** @import { GameSession } from "./session.js" */
import { connection } from "../net/connection.js";
import { lazily } from "../ui/dom.js";
import { samplesOf } from "./pointer-path.js";
import { PointerRecorder } from "./pointer-recorder.js";

/**
 * Sends the viewer's pointer if they play, and draws those of the other players.
 * @param {GameSession} session @param {Board} board @param {AbortSignal} signal
 */
export function sharePointers(session, board, signal) {
  if (session.offline) return;
  new PointerRecorder(session, board, signal);
  /** @type {Map<number, LivePointer>} */
  const bySeat = new Map();
  connection.on(
    "pointer",
    async ({ game, seat, path }) => {
      if (game !== session.id) return;
      // Most games draw no pointer, and one does without if this fails.
      const drawing = await lazily(() => import("./live-pointer.js")).catch(() => undefined);
      if (!drawing || session.ended || signal.aborted) return;
      const pointer =
        bySeat.get(seat) ?? new drawing.LivePointer(board, session.state?.colors?.[seat] ?? seat);
      bySeat.set(seat, pointer);
      pointer.add(samplesOf(path));
    },
    signal,
  );
  function hide() {
    for (const pointer of bySeat.values()) pointer.hide();
    bySeat.clear();
  }
  session.changed.on(() => session.ended && hide(), signal);
  signal.addEventListener("abort", hide);
}
