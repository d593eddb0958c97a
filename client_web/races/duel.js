/** A match's result, in words. */
/** @import { RaceState } from "../protocol.js" */

import { t } from "../lib/words.js";
import { describeRating } from "../matches/rating-format.js";
import { connection } from "../net/connection.js";
import { isolated, percent, seconds } from "../ui/format.js";
import { headline } from "./headlines.js";

/** The viewer first, if they are one of the two. @param {RaceState} race */
export function sides({ players }) {
  return players[1]?.player === connection.player?.id ? players.toReversed() : players;
}

/** @param {RaceState} race */
export function verdict(race) {
  const { status, round, scored, winner, players } = race;
  if (status === "lobby") return t("matches.found");
  if (status === "running" && !winner) return t("races.running");
  if (status === "countdown" || !round) return headline(race);
  if (!scored) return t("matches.void");
  const viewer = connection.player?.id;
  if (!winner || !players.some(({ player }) => player === viewer)) return headline(race);
  return winner.id === viewer ? t("matches.victory") : t("matches.defeat");
}

/** By how much it was won, or else why. @param {RaceState} race */
export function margin({ status, round, scored, winner, players }) {
  if ((status !== "finished" && !winner) || !round) return "";
  if (!scored) return t("races.void");
  const first = players.find(({ player }) => player === winner?.id);
  const second = players.find((racer) => racer !== first);
  if (!first || !second) return "";
  const name = isolated(second);
  // One who was still playing when the winner cleared the board had lost before they left.
  const outraced = first.status === "won" && (second.time_ms ?? Infinity) > (first.time_ms ?? 0);
  const gaveUp = outraced ? undefined : second.out;
  if (gaveUp === "idle") return t("matches.idled", { name });
  if (gaveUp === "left" || gaveUp === "absent") return t("matches.gave_up", { name });
  if (second.status === "won") {
    return t("matches.by_time", { seconds: seconds((second.time_ms ?? 0) - (first.time_ms ?? 0)) });
  }
  if (first.status === "won" && (second.status === "playing" || second.out)) {
    return t("matches.cleared_first", { name: isolated(first) });
  }
  return t("matches.by_progress", { percent: percent(first.progress - second.progress) });
}

/** @param {RaceState} race */
export function describeStakes({ rated, players }) {
  if (rated) return t("matches.rated");
  return players[0]?.rating === undefined ? t("matches.unrated") : t("matches.unrated_today");
}

/** For a racer, during the countdown. @param {RaceState} race */
export function describeOpponent(race) {
  const [stakes, rival] = [describeStakes(race), sides(race)[1]];
  if (!rival) return stakes;
  return t("matches.against", { stakes, name: isolated(rival), rating: describeRating(rival) });
}
