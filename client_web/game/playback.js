/** @import { Board } from "../board/board.js" */
/** @import { Replay } from "../protocol.js" */
import { countOpen } from "../board/board.js";
import { lastMove } from "../board/marks.js";

/** A replay, wound to any move. The server lists what each move changed, so it needs no rules. */
export class Playback {
  /** How many moves have been played. */
  played = 0;
  /** @type {string[]} */
  characters;

  /**
   * @param {Replay} replay
   * @param {{fromMs?: number, paused?: boolean}} [clock] Where on the game's own clock this one
   *   starts, and whether it runs through the pauses.
   */
  constructor(replay, { fromMs = 0, paused = false } = {}) {
    this.replay = replay;
    const pauses = new Map(paused ? replay.pauses : []);
    let shift = -fromMs;
    /** When each move is made. */
    this.times = replay.moves.map(([ms], move) => {
      if (ms > fromMs || !fromMs) shift += pauses.get(move) ?? 0;
      return ms + shift;
    });
    this.timeMs = replay.time_ms + shift;
    this.characters = [...replay.start.join("")];
  }

  /** Who played it. For an import, that is the name in the file. */
  get player() {
    const { origin, players } = this.replay;
    return origin ? { name: origin.player || origin.program, bot: false } : players[0];
  }

  get atEnd() {
    return this.played === this.replay.moves.length;
  }

  get minesLeft() {
    const flags = this.characters.filter((it) => it === "F" || it === "x");
    return this.replay.mines - flags.length;
  }

  get progress() {
    const { width, height, mines } = this.replay;
    return countOpen(this.characters) / (width * height - mines);
  }

  /** How many moves had been made by a time. @param {number} ms */
  playedBy(ms) {
    return this.times.findLastIndex((at) => at <= ms) + 1;
  }

  /** What the game's own clock read at a time. @param {number} ms */
  ownClock(ms) {
    const [{ moves }, played] = [this.replay, this.playedBy(ms)];
    const since = played ? moves[played - 1][0] - this.times[played - 1] : 0;
    return Math.min(ms + since, moves[played]?.[0] ?? Number.POSITIVE_INFINITY);
  }

  /** Tells whether the playback moved. @param {number} played */
  seek(played) {
    if (played === this.played) return false;
    const { start, frames, width } = this.replay;
    if (played < this.played) [this.played, this.characters] = [0, [...start.join("")]];
    for (const frame of frames.slice(this.played, played)) {
      for (const [x, y, character] of frame) this.characters[y * width + x] = character;
    }
    this.played = played;
    return true;
  }

  /** @param {Board} board */
  draw(board) {
    const { width, height, moves, seats } = this.replay;
    board.resize(width, height);
    for (const [index, character] of this.characters.entries()) board.set(index, character);
    const last = moves[this.played - 1];
    board.mark(
      "last",
      last ? [lastMove([last[2], last[3]], this.replay, seats[this.played - 1])] : [],
    );
  }
}

/**
 * Games on the one clock that decides between them. If one was given its first opening before its
 * clock started, so are all. If one could not pause, the pauses of the others count.
 * @param {Replay[]} replays
 */
export function onOneClock(replays) {
  const given = replays.some(
    ({ start, rules }) => rules.clock_starts === "first_reveal" && /\d/.test(start.join("")),
  );
  const paused = replays.some(({ rules }) => rules.pauses === "never");
  return replays.map((it) => new Playback(it, { fromMs: given ? it.race_from_ms : 0, paused }));
}
