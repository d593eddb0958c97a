/** @import { Racer, RaceState } from "../protocol.js" */
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { h, setText } from "../ui/dom.js";
import { shownName } from "../ui/format.js";
import { KeyedList } from "../ui/keyed-list.js";
import { badge, button, playerLink } from "../ui/widgets.js";
import { describeRun, inOrder, mayRemove, placeIn } from "./racers.js";
import { slideRows } from "./slide-rows.js";

/**
 * A lane for each racer, which fills toward the finish line.
 * @param {AbortSignal} signal @param {(racer: Racer) => void} [remove] Offered to the host.
 */
export function standings(signal, remove) {
  /** @type {RaceState} */
  let race;

  /** @param {Racer} racer */
  function lane(racer) {
    const { player } = racer;
    const own = player === connection.player?.id;
    const [place, run] = [h("span", { class: "place" }), h("b", { class: "run" })];
    const [wins, gained] = [h("span", { class: "note wins" }), h("span", { class: "gained" })];
    const [points, hostBadge] = [h("span", { class: "points" }), badge(t("races.host"))];
    const removal = button("×", () => remove?.(racer), "quiet");
    removal.ariaLabel = removal.title = t("races.remove", { name: shownName(racer) });
    const who = h("div", { class: "who" }, playerLink(player, racer), hostBadge, wins);
    const parts = [place, who, run, gained, points, removal];
    const element = h("li", { class: own && "own" }, parts);
    /** @param {Racer} now */
    function update(now) {
      place.dataset.place = `${placeIn(race, now) ?? ""}`;
      setText(place, place.dataset.place);
      setText(run, describeRun(now));
      setText(wins, now.score ? t("races.wins", { count: now.score }) : "");
      setText(gained, now.gained ? `+${now.gained}` : "");
      setText(points, race.round ? t("races.points", { count: now.points }) : "");
      element.style.setProperty("--progress", `${now.progress}`);
      element.dataset.ended = now.status;
      hostBadge.hidden = player !== race.host;
      removal.hidden = !remove || own || !mayRemove(race);
    }
    return { element, update };
  }

  const element = h("ol", { class: "standings", "aria-label": t("races.racers") });
  const rows = new KeyedList(element, ({ player, name }) => `${player} ${name}`, lane, signal);
  /** @param {RaceState} now */
  function show(now) {
    race = now;
    element.dataset.status = now.status;
    slideRows(element, () => rows.show(inOrder(now), { reorder: true }));
  }
  return { element, show };
}
