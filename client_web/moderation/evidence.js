import { Playback } from "../game/playback.js";
import { RecordedPointers } from "../game/recorded-pointers.js";
import { thumbnail } from "../game/thumbnail.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { PlayerControls } from "../replays/player-controls.js";
import { h } from "../ui/dom.js";

/** A game's replay, with its pointer and controls. @param {string} game @param {AbortSignal} signal */
export async function evidence(game, signal) {
  const replay = await connection.askWithRetry({ type: "replay", game }, "replay", signal);
  signal.throwIfAborted();
  const playback = new Playback(replay);
  const { board, element } = thumbnail(t("game.the_board"));
  const pointers = new RecordedPointers(replay, board, signal);
  let drawn = -1;
  function draw() {
    if (drawn !== playback.played) playback.draw(board);
    drawn = playback.played;
    pointers.draw(controls.ms, true);
  }
  const controls = new PlayerControls([playback], draw, signal);
  controls.begin();
  return [element, h("div", { class: "deck" }, controls.buttons, controls.scrubber)];
}
