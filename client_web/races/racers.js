/** @import { Racer, RaceState } from "../protocol.js" */

import { language, t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { percent, secondsWithUnit } from "../ui/format.js";

const ORDINALS = new Intl.PluralRules(language, { type: "ordinal" });

/** @param {RaceState} race */
export function ownSeat({ players }) {
  return players.find(({ player, left }) => player === connection.player?.id && !left);
}

/** @param {RaceState} race */
export function isHost({ host }) {
  return host === connection.player?.id;
}

/** @param {RaceState} race */
export function mayRemove(race) {
  return isHost(race) && !race.over;
}

/** @param {RaceState} race */
export function isMember(race) {
  return Boolean(ownSeat(race)) || isHost(race);
}

/** @param {RaceState} race */
export function isUnderWay({ status }) {
  return status === "countdown" || status === "running";
}

/** Whether the viewer has a board to play, now or after the countdown. @param {RaceState} race */
export function hasBoard(race) {
  const own = ownSeat(race);
  return race.status === "countdown" ? Boolean(own) : own?.status === "playing";
}

/** Whether someone who takes a seat now has a round left to play. @param {RaceState} race */
export function hasRoundToJoin({ over, status, round, rounds }) {
  return !over && !(status === "running" && round === rounds);
}

/** The place that counts now: between an event's rounds, by points. @param {RaceState} race @param {Racer} racer */
export function placeIn({ status, round, rounds }, racer) {
  if (!round || (status === "countdown" && round === 1)) return undefined;
  return rounds && status !== "running" ? racer.standing : racer.position;
}

/** The leader first. @param {RaceState} race */
export function inOrder(race) {
  const place = (/** @type {Racer} */ racer) => placeIn(race, racer) ?? race.seats + 1;
  return race.players.toSorted((a, b) => place(a) - place(b) || a.standing - b.standing);
}

/** Such as "17th of 30". @param {number} n @param {number} count */
export function describePlace(n, count) {
  /** @type {Record<string, string>} */
  const forms = {
    one: t("races.ordinal_one", { n }),
    two: t("races.ordinal_two", { n }),
    few: t("races.ordinal_few", { n }),
  };
  const place = forms[ORDINALS.select(n)] ?? t("races.ordinal_other", { n });
  return t("races.place_of", { place, total: count });
}

/** The viewer's, if they have one. @param {RaceState} race */
export function ownPlace(race) {
  const own = ownSeat(race);
  const place = own && placeIn(race, own);
  const total = race.rounds && race.status !== "running" ? race.seats : race.racing;
  return place ? describePlace(place, Math.max(place, total)) : "";
}

/** @param {Pick<Racer, "status" | "progress" | "time_ms" | "game"> & Partial<Racer>} racer */
export function describeRun(racer) {
  const { player, status, progress, position, time_ms = 0, away, left, game, out } = racer;
  if (out === "decided") return t("races.stopped_at", { percent: percent(progress) });
  if (status === "won") return secondsWithUnit(time_ms);
  if (status === "lost") return t("races.out_at", { percent: percent(progress) });
  if (left) return t("races.left");
  if (away) return t("races.away");
  if (!game) return t("races.ready");
  // While a quick match hides a rival's progress, it gives no positions.
  return position || player === connection.player?.id ? percent(progress) : "–";
}

/** Why the viewer's game was ended for them, if it was. @param {RaceState} race */
export function whyOut(race) {
  const out = ownSeat(race)?.out;
  const reasons = {
    idle: t("races.out_idle"),
    absent: t("races.out_absent"),
    left: t("races.out_left"),
    time: race.ended_by_host ? t("races.out_host") : t("races.out_time"),
    void: t("races.void"),
    decided: "",
  };
  return out ? reasons[out] : "";
}
