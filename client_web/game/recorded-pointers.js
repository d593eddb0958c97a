/** @import { Board } from "../board/board.js" */
/** @import { Replay } from "../protocol.js" */
/** @import { Sample } from "./pointer-path.js" */
import { connection } from "../net/connection.js";
import { PointerLayer } from "./pointer-layer.js";
import { lengthInCells, pointerAt, samplesOf, takenBy } from "./pointer-path.js";

const TRAIL_MS = 2000;

/** The pointers of an ended game. It draws nothing until they have come, or if there are none. */
export class RecordedPointers {
  /** @type {{path: Sample[], layer: PointerLayer}[]} */
  #players = [];
  #endMs;

  /** @param {Replay} replay @param {Board} board @param {AbortSignal} signal */
  constructor({ game, colors, time_ms }, board, signal) {
    this.#endMs = time_ms;
    /** Settles with whether the game has any. */
    this.loaded = connection.askWithRetry({ type: "pointers", game }, "pointers", signal).then(
      ({ paths }) => {
        this.#players = paths.map(({ seat, path }) => ({
          path: samplesOf(path),
          layer: new PointerLayer(board, colors?.[seat] ?? seat),
        }));
        return paths.length > 0 && !signal.aborted;
      },
      () => false,
    );
  }

  get lengthInCells() {
    return this.#players.reduce((sum, { path }) => sum + lengthInCells(path), 0);
  }

  /** At the game's end, the trail is the whole path. @param {number} ms */
  draw(ms, withTrail = false) {
    for (const { path, layer } of this.#players) {
      const pointer = pointerAt(path, ms);
      const first = ms < this.#endMs ? takenBy(path, ms - TRAIL_MS) : 0;
      const trail = withTrail ? path.slice(first, takenBy(path, ms)) : [];
      layer.draw(pointer, pointer && trail.length ? [...trail, pointer] : trail);
    }
  }
}
