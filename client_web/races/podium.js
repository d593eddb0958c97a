/** @import { RaceState } from "../protocol.js" */
import { t } from "../lib/words.js";
import { fill, h } from "../ui/dom.js";
import { playerName } from "../ui/widgets.js";
import { describeRun, inOrder, placeIn } from "./racers.js";

/** The first three of a finished round, or of an event so far. */
export function podium() {
  const element = h("ol", { class: "podium", "aria-label": t("races.podium"), hidden: true });
  let drawn = "";
  /** @param {RaceState} race */
  function show(race) {
    const due = race.status === "finished" && race.round && (race.scored || race.rounds);
    // A latecomer has a standing too, level with those who have played and earned nothing.
    const played = (due ? inOrder(race) : []).filter(({ game, points }) => game || points);
    const steps = played.slice(0, 3).flatMap((racer) => {
      const place = placeIn(race, racer);
      const mark = race.rounds ? t("races.points", { count: racer.points }) : describeRun(racer);
      return place && place <= 3 ? { name: racer.name, place, mark } : [];
    });
    if (JSON.stringify(steps) === drawn) return;
    drawn = JSON.stringify(steps);
    element.hidden = !steps.length;
    fill(element, steps.map(step));
  }
  return { element, show };
}

/** @param {{name: string, place: number, mark: string}} step */
function step({ name, place, mark }) {
  const parts = [playerName({ name }), h("span", {}, mark), h("b", {}, place)];
  return h("li", { "data-place": place }, parts);
}
