/** @import { GamePanel } from "../game/panel.js" */
/** @import { GameSession } from "../game/session.js" */
/** @import { Replay } from "../protocol.js" */
import { progressBars } from "../game/bars.js";
import { Playback } from "../game/playback.js";
import { RecordedPointers } from "../game/recorded-pointers.js";
import { thumbnail } from "../game/thumbnail.js";
import { settings } from "../lib/settings.js";
import { every } from "../lib/timers.js";
import { t } from "../lib/words.js";
import { h } from "../ui/dom.js";
import { seconds } from "../ui/format.js";

const STEP_MS = 50;

/**
 * A recorded game, raced on its own board. The racer finds the first opening made, and their clock
 * starts with the first cell that they open. So the ghost's clock starts at that same point.
 */
export class Ghost {
  #playback;
  #startMs;
  #before;

  /** @param {Replay} replay */
  constructor(replay) {
    this.#playback = new Playback(replay);
    const opening = replay.frames.flatMap((cells, move) =>
      cells.some(([, , character]) => /[\d!]/.test(character)) ? [move] : [],
    );
    const beganOpen = /\d/.test(replay.start.join(""));
    /** How many of its moves come before its clock starts. */
    this.#before = opening[beganOpen ? 0 : 1] ?? 0;
    this.#startMs = replay.moves[this.#before]?.[0] ?? 0;
    this.timeMs = replay.time_ms - this.#startMs;
  }

  /** Keeps the playback at the player's own clock. @param {GamePanel} panel @param {AbortSignal} signal */
  run(panel, signal) {
    const playback = this.#playback;
    const { status } = playback.replay;
    const name = t("play.ghost_name", {
      name: playback.player.name,
      seconds: seconds(this.timeMs),
    });
    const [bars, picture] = [progressBars(signal), thumbnail(t("play.ghost_board"))];
    panel.lead.append(bars.element, picture.element);
    playback.draw(picture.board);
    const pointers = new RecordedPointers(playback.replay, picture.board, signal);

    const draw = () => {
      const { state, clock, progress = 0 } = panel.session ?? {};
      const begun = clock && state && state.status !== "ready";
      const played = begun ? playback.playedBy(this.#startMs + clock.ms) : this.#before;
      if (playback.seek(played)) playback.draw(picture.board);
      pointers.draw(this.#startMs + (begun ? clock.ms : 0), settings.read().trail);
      bars.show([
        { player: "you", name: t("play.you"), own: true, progress, status: state?.status ?? "" },
        {
          ...playback.player,
          player: "ghost",
          name,
          progress: playback.progress,
          status: playback.atEnd ? status : "",
        },
      ]);
    };
    every(STEP_MS, draw, signal);
    draw();
  }

  /** Who won, and by how much. @param {GameSession} session */
  outcome({ state }) {
    const [won, ghostWon] = [state?.status === "won", this.#playback.replay.status === "won"];
    let text = ghostWon ? t("play.ghost_cleared") : t("play.ghost_both_lost");
    if (won) text = ghostWon ? margin(this.timeMs, state?.time_ms ?? 0) : t("play.ghost_lost");
    return h("p", { class: "ghost-outcome" }, text);
  }
}

/** By the times as they are shown, to a hundredth. @param {number} ghostMs @param {number} ownMs */
function margin(ghostMs, ownMs) {
  const lead = (Math.floor(ghostMs / 10) - Math.floor(ownMs / 10)) * 10;
  if (lead > 0) return t("play.ghost_beaten", { seconds: seconds(lead) });
  return lead < 0 ? t("play.ghost_won", { seconds: seconds(-lead) }) : t("play.ghost_tie");
}
