/** @import { OpenRace } from "../protocol.js" */
import { describeLevel } from "../game/levels.js";
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { h, setText } from "../ui/dom.js";
import { duration } from "../ui/format.js";
import { KeyedList } from "../ui/keyed-list.js";
import { badge, playerName } from "../ui/widgets.js";

/** The races that anyone may join. It is hidden while there are none. @param {AbortSignal} signal */
export function openRaces(signal) {
  const tiles = new KeyedList(h("ul", { class: "tiles" }), ({ race }) => race, tile, signal);
  const parts = [h("h2", {}, t("races.open_races")), tiles.element];
  const element = h("section", { class: "stack", hidden: true }, parts);
  /** @param {OpenRace[]} races */
  function show(races) {
    tiles.show(races);
    element.hidden = races.length === 0;
  }
  return { element, show };
}

/** @param {OpenRace} race */
function tile(race) {
  const detail = h("span", { class: "note" });
  const soon = badge("", "accent");
  const title = h("span", { class: "cluster" }, playerName({ name: race.name ?? race.host }), soon);
  const parts = [title, detail];
  const link = h("a", { class: "card", href: address("race", { race: race.race }) }, parts);
  /** @param {OpenRace} now */
  function update(now) {
    const { rounds, seats, starts_in_ms: ms } = now;
    const summary = t("races.tile", { level: describeLevel(now), count: seats });
    setText(detail, rounds ? `${t("races.rounds", { count: rounds })} · ${summary}` : summary);
    setText(soon, t("races.starts_after", { time: duration(ms ?? 0) }));
    soon.hidden = ms === undefined;
  }
  return { element: h("li", {}, link), update };
}
