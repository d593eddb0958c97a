/** @import { RaceState } from "../protocol.js" */
import { t } from "../lib/words.js";
import { fill, h } from "../ui/dom.js";
import { playerFace } from "../ui/portrait.js";
import { whenChanged } from "../ui/redraw.js";
import { playerName } from "../ui/widgets.js";
import { describeRun } from "./racers.js";

/** The first three places of a finished round, or of an event so far. Those who tie share a step. */
export function podium() {
  const element = h("ol", { class: "podium", "aria-label": t("races.podium"), hidden: true });
  const draw = whenChanged((/** @type {ReturnType<typeof stepsOf>} */ steps) => {
    element.hidden = !steps.length;
    fill(element, steps.map(step));
  });
  return { element, show: (/** @type {RaceState} */ race) => draw(stepsOf(race)) };
}

/** @param {RaceState} race */
function stepsOf({ podium = [], rounds }) {
  return podium.map(({ place, racers, total }) => ({
    place,
    people: racers.map(({ player, name, bot, face }) => ({ player, name, bot, face })),
    others: total - racers.length,
    mark: rounds ? t("races.points", { count: racers[0].points }) : describeRun(racers[0]),
  }));
}

/** @param {ReturnType<typeof stepsOf>[number]} step */
function step({ place, people, others, mark }) {
  return h(
    "li",
    { "data-place": place },
    h(
      "div",
      {},
      people.map((it) => playerFace(it, place === 1 ? "won" : "calm")),
    ),
    people.map(({ name }) => playerName({ name })),
    others > 0 && h("span", {}, t("races.others", { count: others })),
    h("span", {}, mark),
    h("b", {}, place),
  );
}
