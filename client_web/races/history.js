/** @import { PastGame } from "../protocol.js" */
import { address } from "../lib/addresses.js";
import { language, t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { fill, h } from "../ui/dom.js";
import { isolated } from "../ui/format.js";
import { describePlace } from "./racers.js";

const LIST = new Intl.ListFormat(language);

/**
 * By game, a line for each race in a page of a history. It fills with the place and the opponents.
 * @param {PastGame[]} history @param {AbortSignal} signal
 */
export function racePlaces(history, signal) {
  const games = history.filter(({ mode }) => mode === "race").map(({ game }) => game);
  const lines = new Map(games.map((game) => [game, h("p", { class: "note" })]));
  async function load() {
    const asked = connection.askWithRetry({ type: "race_places", games }, "race_places", signal);
    for (const { game, race, place, racers, opponents, scored } of (await asked).places) {
      const count = racers - 1 - opponents.length;
      const names = [...opponents.map(isolated), ...(count ? [t("races.others", { count })] : [])];
      const own = scored ? describePlace(place, racers) : t("matches.void");
      const text = names.length
        ? t("races.against", { place: own, names: LIST.format(names) })
        : own;
      const line = lines.get(game);
      if (line) fill(line, h("a", { href: address("race", { race }) }, text));
    }
  }
  // The history is whole without them.
  if (games.length) load().catch(() => undefined);
  return lines;
}
