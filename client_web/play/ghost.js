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
import { isolated, seconds } from "../ui/format.js";

const STEP_MS = 50;

/**
 * A recorded game, raced on its own board. The racer finds the first opening made, and their clock
 * starts with the first cell that they open. So the ghost's clock starts at that same point.
 */
export class Ghost {
  #playback;

  /** @param {Replay} replay */
  constructor(replay) {
    this.#playback = new Playback(replay, { fromMs: replay.race_from_ms });
  }

  /** Keeps the playback at the player's own clock. @param {GamePanel} panel @param {AbortSignal} signal */
  run(panel, signal) {
    const playback = this.#playback;
    const { status, time_ms } = playback.replay;
    const name = t("play.ghost_name", {
      // The mark keeps the label left to right, whatever the name is.
      name: `\u200e${isolated(playback.player)}`,
      seconds: seconds(playback.timeMs),
    });
    const [bars, picture] = [progressBars(signal), thumbnail(t("play.ghost_board"))];
    const [own, counted] = [seconds(time_ms), seconds(playback.timeMs)];
    const reason = t("replays.counted_from_opening", {
      name: isolated(playback.player),
      own,
      counted,
    });
    panel.lead.append(
      bars.element,
      own === counted ? "" : h("p", { class: "note ghost-clock" }, reason),
      picture.element,
    );
    playback.draw(picture.board);
    const pointers = new RecordedPointers(playback.replay, picture.board, signal);

    const draw = () => {
      const { state, clock, progress = 0 } = panel.session ?? {};
      const begun = clock && state && state.status !== "ready";
      const played = playback.playedBy(begun ? clock.ms : -1);
      if (playback.seek(played)) playback.draw(picture.board);
      pointers.draw(playback.ownClock(begun ? clock.ms : 0), settings.read().trail);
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
    // Against a game that could not pause, the player's pauses count.
    const paused = this.#playback.replay.rules.pauses === "never";
    const ownMs = (paused ? state?.result?.elapsed_ms : state?.time_ms) ?? 0;
    let text = ghostWon ? t("play.ghost_cleared") : t("play.ghost_both_lost");
    if (won) text = ghostWon ? margin(this.#playback.timeMs, ownMs) : t("play.ghost_lost");
    return h("p", { class: "ghost-outcome" }, text);
  }
}

/** By the times as they are shown, to a hundredth. @param {number} ghostMs @param {number} ownMs */
function margin(ghostMs, ownMs) {
  const lead = (Math.floor(ghostMs / 10) - Math.floor(ownMs / 10)) * 10;
  if (lead > 0) return t("play.ghost_beaten", { seconds: seconds(lead) });
  return lead < 0 ? t("play.ghost_won", { seconds: seconds(-lead) }) : t("play.ghost_tie");
}
