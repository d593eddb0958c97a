/** @import { RaceState } from "../protocol.js" */
/** @import { Control } from "../ui/redraw.js" */
import { AbortSequence } from "../lib/abort-sequence.js";
import { address, fullAddress } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { reactionBar } from "../matches/reactions.js";
import { fill, h, setText } from "../ui/dom.js";
import { controlRow, whenChanged } from "../ui/redraw.js";
import { SHARE_LINK, shareLink } from "../ui/share.js";
import { button } from "../ui/widgets.js";
import { raceBoards } from "./boards.js";
import { advice, describeStage, headline } from "./headlines.js";
import { askToRemove, pacingControls, setupControls } from "./hosting.js";
import { invitation } from "./invitation.js";
import { joinByName } from "./joining.js";
import { askToLeave } from "./leaving.js";
import { changeRace } from "./own-race.js";
import { podium } from "./podium.js";
import { raceClock } from "./race-clock.js";
import {
  hasRoundToJoin,
  inOrder,
  isHost,
  isMember,
  isUnderWay,
  mayRemove,
  ownPlace,
  ownSeat,
  whyOut,
} from "./racers.js";
import { results } from "./results.js";
import { standings } from "./standings.js";

const MOST_REPLAYS = 12;
const MOST_BOARDS = 6;

/**
 * A race's room: shown before and after a round, and to anyone who is not playing it.
 * @param {HTMLElement} root @param {RaceState} first
 * @param {() => void} showEveryone @param {AbortSignal} signal
 */
export function room(root, first, showEveryone, signal) {
  const [stage, news, hint] = [h("p", { class: "stage-line" }), h("p", { class: "news" }), h("p")];
  const [actions, hosting] = [controlRow(signal), controlRow(signal)];
  const [place, secrecy] = [h("b", { class: "own-place" }), h("p", { class: "note" })];
  // A host's question ends with their hosting, and before it can lie over their own board.
  const terms = new AbortSequence(signal);
  let term = terms.next();
  const noteHosting = whenChanged(() => {
    term = terms.next();
  });
  const parts = {
    clock: raceClock(signal),
    podium: podium(),
    lanes: standings(signal, (racer) => askToRemove(first.race, racer, term)),
    boards: raceBoards(MOST_BOARDS, signal),
    results: results(first.race, signal),
  };
  const everyone = button(t("races.show_everyone"), showEveryone, "quiet");
  const title = h("h1", {}, h("bdi", {}, first.name ?? t("races.title")));
  const status = h("div", { role: "status" }, news, hint);
  const words = h("div", {}, stage, title, status, place);
  const aside = h("div", { class: "arena-aside" }, parts.clock.element, parts.podium.element);
  const arena = h("header", { class: "arena" }, words, aside);
  const entry = h("div");
  const seats = h(
    "div",
    { class: "card" },
    parts.lanes.element,
    everyone,
    hosting.element,
    secrecy,
  );
  const rest = [reactionBar(first.race), parts.results.element, parts.boards.element];
  fill(root, h("div", { class: "page room" }, arena, entry, actions.element, seats, rest));
  root.focus({ preventScroll: true });

  /** @type {HTMLElement | undefined} */
  let invite;
  /** @param {RaceState} race */
  return (race) => {
    noteHosting(mayRemove(race));
    setText(stage, describeStage(race));
    // A count that changes with every finisher would be read aloud without end.
    setText(news, race.status === "running" ? t("races.running") : headline(race));
    setText(hint, [whyOut(race), advice(race)].filter((it) => it !== news.textContent).join(" "));
    setText(place, ownPlace(race));
    setText(secrecy, race.open_boards ? t("races.boards_open") : t("races.boards_hidden"));
    everyone.hidden = race.players.length === race.seats;
    for (const part of Object.values(parts)) part.show(race);

    const inviting = race.status === "lobby" && isMember(race);
    if (inviting) invite ??= aside.appendChild(invitation(race, signal));
    if (invite) invite.hidden = !inviting;
    entry.hidden = !(race.rounds && mayJoin(race)) || isHost(race);
    if (!entry.hidden && !entry.firstChild) fill(entry, joinByName(race.race, signal));

    actions.show([...pacingControls(race), ...racerControls(race)]);
    hosting.show(setupControls(race));
  };
}

/** @param {RaceState} race */
function mayJoin(race) {
  const open = hasRoundToJoin(race) && (Boolean(race.rounds) || !isUnderWay(race));
  return open && !race.removed && !ownSeat(race);
}

/** @param {RaceState} state @returns {(Control | false)[]} */
function racerControls(state) {
  const { race, status, over } = state;
  const games = inOrder(state).flatMap(({ game }) => game ?? []);
  const replays = address("replays", { games: games.slice(0, MOST_REPLAYS), race });
  const join = () => changeRace({ type: "join_race", race });
  return [
    mayJoin(state) &&
      (isHost(state)
        ? { label: t("races.play_too"), press: join }
        : !state.rounds && { label: t("races.join"), press: join, tone: "primary" }),
    over &&
      !state.round && { label: t("races.find_another"), href: address("races"), tone: "primary" },
    status === "finished" && games.length > 0 && { label: t("races.replays"), href: replays },
    { label: SHARE_LINK, press: () => shareLink(fullAddress("race", { race })) },
    {
      label: t("races.projector"),
      href: address("race", { race, projector: 1 }),
      // The projector never shows a racer's board, so they keep this tab to play in.
      newTab: !over && Boolean(ownSeat(state)),
    },
    isMember(state) &&
      !over && {
        label: t("races.leave"),
        about: `${isHost(state)}`,
        press: (gone) => askToLeave(state, gone),
      },
  ];
}
