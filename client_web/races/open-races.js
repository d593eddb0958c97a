/** @import { OpenRace } from "../protocol.js" */
import { describeLevel } from "../game/levels.js";
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { h, setText } from "../ui/dom.js";
import { KeyedList } from "../ui/keyed-list.js";
import { playerName } from "../ui/widgets.js";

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
  const parts = [playerName({ name: race.host }), detail];
  const link = h("a", { class: "card", href: address("race", { race: race.race }) }, parts);
  /** @param {OpenRace} now */
  const update = (now) =>
    setText(detail, t("races.tile", { level: describeLevel(now), count: now.seats }));
  return { element: h("li", {}, link), update };
}
