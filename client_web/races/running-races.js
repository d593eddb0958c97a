/** @import { RunningRace } from "../protocol.js" */
import { describeLevel } from "../game/levels.js";
import { address } from "../lib/addresses.js";
import { language, t } from "../lib/words.js";
import { h, setText } from "../ui/dom.js";
import { isolated } from "../ui/format.js";
import { KeyedList } from "../ui/keyed-list.js";
import { describeRound } from "./headlines.js";

const LIST = new Intl.ListFormat(language);

/** The public races that are being played. It is hidden while there are none. @param {AbortSignal} signal */
export function runningRaces(signal) {
  const tiles = new KeyedList(h("ul", { class: "tiles" }), ({ race }) => race, tile, signal);
  const parts = [h("h2", {}, t("races.running_races")), tiles.element];
  const element = h("section", { class: "stack", hidden: true }, parts);
  /** @param {RunningRace[]} races */
  function show(races) {
    tiles.show(races);
    element.hidden = races.length === 0;
  }
  return { element, show };
}

/** @param {RunningRace} first */
function tile({ race }) {
  const [title, detail] = [h("bdi"), h("span", { class: "note" })];
  const link = h(
    "a",
    { class: "card", href: address("race", { race }) },
    h("b", {}, title),
    detail,
  );
  /** @param {RunningRace} now */
  function update(now) {
    const count = now.seats - now.leaders.length;
    const names = [...now.leaders.map(isolated), ...(count ? [t("races.others", { count })] : [])];
    const summary = t("races.tile", { level: describeLevel(now), count: now.seats });
    setText(title, now.name ?? LIST.format(names));
    setText(detail, `${describeRound(now)} · ${summary}`);
  }
  return { element: h("li", {}, link), update };
}
