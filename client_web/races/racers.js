/** @import { Racer, RaceState } from "../protocol.js" */

import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { percent, secondsWithUnit } from "../ui/format.js";

/** The viewer's seat. One marked away while they are connected has been given up. @param {RaceState} race */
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
  if (status === "won") return secondsWithUnit(time_ms);
  if (status === "lost") return t("races.out_at", { percent: percent(progress) });
  if (away) return t("races.away");
  return game ? percent(progress) : t("races.ready");
}
