/** A race's situation, in words. */
/** @import { RaceState } from "../protocol.js" */

import { describeLevel } from "../game/levels.js";
import { t } from "../lib/words.js";
import { isolated } from "../ui/format.js";
import { hasRoundToJoin, isHost, ownSeat } from "./racers.js";

/** @param {Pick<RaceState, "round" | "rounds">} race */
export function describeRound({ round, rounds }) {
  if (!round) return rounds ? t("races.rounds", { count: rounds }) : "";
  return rounds ? t("races.round_of", { round, rounds }) : t("races.round", { round });
}

/** @param {RaceState} race */
export function describeStage(race) {
  return [describeRound(race), describeLevel(race)].filter(Boolean).join(" · ");
}

/** What anyone may be told. @param {RaceState} race */
export function headline(race) {
  const { status, players, winner, done, racing } = race;
  if (status === "lobby") return t("races.seated", { count: race.seats });
  if (status === "countdown") return t("races.about_to_start");
  if (status === "running") return t("races.running_count", { done, racing });
  if (!race.round) return race.start_missed ? t("races.too_few_came") : t("races.called_off");
  if (race.over && race.rounds) {
    const first = players.filter(({ standing }) => standing === 1);
    return first.length === 1 ? t("races.champion", { name: isolated(first[0]) }) : t("races.tie");
  }
  if (!race.scored) return race.first_move_ms ? t("races.void") : t("races.unscored");
  if (!winner) return t("races.tie");
  const name = isolated(winner);
  return race.rounds ? t("races.round_winner", { name }) : t("races.winner", { name });
}

/** Why the next round does not start by itself. @param {RaceState} race */
export function whyWaiting({ held, start_missed, over }) {
  if (over) return "";
  if (held) return t("races.held");
  return start_missed ? t("races.start_missed") : "";
}

/** What the viewer can do, or is waiting for. @param {RaceState} race */
export function advice(race) {
  const own = ownSeat(race);
  if (race.removed) return t("races.removed_notice");
  if (!hasRoundToJoin(race)) return "";
  if (whyWaiting(race)) return whyWaiting(race);
  if (race.status === "running" && !own?.game && !race.match && !isHost(race)) {
    return own ? t("races.next_round_yours") : t("races.running_unseated");
  }
  if (race.status !== "lobby" || race.match) return "";
  if (isHost(race)) return race.seats > 1 ? t("races.start_when_ready") : t("races.invite");
  if (!own) return t("races.take_a_seat");
  return race.next_in_ms === undefined ? t("races.host_starts") : t("races.have_a_seat");
}
