/** @import { RaceState } from "../protocol.js" */
import { AbortSequence } from "../lib/abort-sequence.js";
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { fill, h, refill, setText } from "../ui/dom.js";
import { linkButton } from "../ui/widgets.js";
import { raceBoards } from "./boards.js";
import { describeStage, headline } from "./headlines.js";
import { pacingButtons } from "./hosting.js";
import { invitation } from "./invitation.js";
import { podium } from "./podium.js";
import { countdown, raceClock } from "./race-clock.js";
import { hasRoundToJoin } from "./racers.js";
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
  const [invite, controls] = [invitation(first, signal), h("div", { class: "cluster" })];
  const title = h("h1", {}, h("bdi", {}, first.name ?? t("races.title")));
  const element = h(
    "div",
    { class: `projector ${bare ? "bare" : ""}` },
    h("header", {}, h("div", {}, stage, title), news, clock.element),
    h("div", { class: "track" }, lanes.element),
    h("div", { class: "sidelines" }, steps.element, boards.element, invite),
    !bare && controls,
    count.element,
  );
  fill(root, element);

  const situations = new AbortSequence(signal);
  let drawn = "";
  /** @param {RaceState} race */
  return (race) => {
    const columns = 1 + CAPACITIES.findIndex((most) => race.seats <= most);
    const rows = Math.max(LEAST_ROWS, Math.ceil(race.seats / columns));
    element.style.setProperty("--lane-columns", `${columns}`);
    element.style.setProperty("--lane-rows", `${rows}`);
    Object.assign(element.dataset, { phase: race.status, dense: columns > 2, split: columns > 1 });
    setText(stage, describeStage(race));
    setText(news, [headline(race), race.held ? t("races.held") : ""].join(" "));
    invite.hidden = !hasRoundToJoin(race) || race.match;
    boards.element.hidden = race.status !== "running" || !race.open_boards;
    for (const part of [clock, lanes, steps, count]) part.show(race);
    // A finished board would show the room where the mines are.
    const playing = race.players.filter(({ status }) => status === "playing");
    boards.show({ ...race, players: boards.element.hidden ? [] : playing });

    const situation = `${[race.status, race.host, race.round, race.held, race.over]}`;
    if (situation === drawn) return;
    drawn = situation;
    refill(
      controls,
      pacingButtons(race, situations.next()),
      linkButton(t("races.back_to_room"), address("race", { race: race.race })),
      linkButton(t("races.bare_view"), address("race", { race: race.race, bare: 1 })),
    );
  };
}
