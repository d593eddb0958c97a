/** @import { RaceState } from "../protocol.js" */
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { fill, h, setText } from "../ui/dom.js";
import { controlRow } from "../ui/redraw.js";
import { raceBoards } from "./boards.js";
import { describeStage, headline, whyWaiting } from "./headlines.js";
import { pacingControls } from "./hosting.js";
import { invitation } from "./invitation.js";
import { podium } from "./podium.js";
import { countdown, raceClock } from "./race-clock.js";
import { hasBoard, hasRoundToJoin } from "./racers.js";
import { standings } from "./standings.js";

const LEADERS = 2;
/** The most racers that one column shows, two columns, and so on. */
const CAPACITIES = [10, 32, 66, 120, Infinity];
const LEAST_ROWS = 8;

/**
 * The whole race on one screen, for a room to look at. Bare, it has no controls.
 * @param {HTMLElement} root @param {RaceState} first @param {boolean} bare @param {AbortSignal} signal
 */
export function projector(root, first, bare, signal) {
  const [stage, news] = [h("p", { class: "stage-line" }), h("p", { class: "news" })];
  const [clock, lanes, steps] = [raceClock(signal), standings(signal), podium()];
  const [boards, count] = [raceBoards(LEADERS, signal), countdown(() => undefined, signal)];
  const [invite, controls] = [invitation(first, signal), controlRow(signal)];
  const title = h("h1", {}, h("bdi", {}, first.name ?? t("races.title")));
  const element = h(
    "div",
    { class: `projector ${bare ? "bare" : ""}` },
    h("header", {}, h("div", {}, stage, title), news, clock.element),
    h("div", { class: "track" }, lanes.element),
    h("div", { class: "sidelines" }, steps.element, boards.element, invite),
    !bare && controls.element,
    count.element,
  );
  fill(root, element);

  /** @param {RaceState} race */
  return (race) => {
    const columns = 1 + CAPACITIES.findIndex((most) => race.seats <= most);
    const rows = Math.max(LEAST_ROWS, Math.ceil(race.seats / columns));
    element.style.setProperty("--lane-columns", `${columns}`);
    element.style.setProperty("--lane-rows", `${rows}`);
    Object.assign(element.dataset, { phase: race.status, dense: columns > 2, split: columns > 1 });
    setText(stage, describeStage(race));
    setText(news, [headline(race), whyWaiting(race)].join(" "));
    invite.hidden = !hasRoundToJoin(race) || race.match;
    boards.element.hidden = race.status !== "running" || !race.open_boards;
    for (const part of [clock, lanes, steps, count]) part.show(race);
    // A finished board would show the room where the mines are.
    const playing = race.players.filter(({ status }) => status === "playing");
    boards.show({ ...race, players: boards.element.hidden ? [] : playing });

    const room = address("race", { race: race.race });
    controls.show([
      ...pacingControls(race),
      hasBoard(race)
        ? { label: t("races.own_board"), href: room, newTab: true, tone: "primary" }
        : { label: t("races.back_to_room"), href: room },
      { label: t("races.bare_view"), href: address("race", { race: race.race, bare: 1 }) },
    ]);
  };
}
