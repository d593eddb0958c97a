/** @import { Racer, RaceState } from "../protocol.js" */
import { connection } from "../net/connection.js";
import { percent, seconds } from "../ui/format.js";

/** The viewer is here, so if their seat is away, they have left it. @param {RaceState} race */
export function ownSeat({ players }) {
  return players.find(({ player, away }) => player === connection.player?.id && !away);
}

/** The leader first. @param {RaceState} race */
export function inOrder({ players }) {
  return players.toSorted(
    (a, b) =>
      (a.place ?? 99) - (b.place ?? 99) ||
      b.progress - a.progress ||
      (a.time_ms ?? 0) - (b.time_ms ?? 0),
  );
}

/** @param {Racer} racer */
export function describeRun({ status, progress, time_ms = 0, away, game }) {
  if (status === "won") return `${seconds(time_ms)} s`;
  if (status === "lost") return `Out at ${percent(progress)}`;
  if (away) return "Away";
  return game ? percent(progress) : "Ready";
}
