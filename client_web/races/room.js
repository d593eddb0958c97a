/** @import { RaceState, Request } from "../protocol.js" */
import { describeLevel } from "../game/levels.js";
import { connection } from "../net/connection.js";
import { fill, h, refill, setText } from "../ui/dom.js";
import { messageOf } from "../ui/format.js";
import { notify } from "../ui/notices.js";
import { copy, linkTo } from "../ui/share.js";
import { button, linkButton, page } from "../ui/widgets.js";
import { leaveRace } from "./own-race.js";
import { inOrder, ownSeat } from "./racers.js";
import { raceBoards, standings } from "./standings.js";

/** Moves a second. */
const BOT_PACES = { "Add a slow bot": 1, "Add a fast bot": 3 };
const MOST_REPLAYS = 12;

/**
 * A race seen from the side: before it, after it, or by someone without a seat.
 * @param {HTMLElement} root @param {RaceState} first @param {AbortSignal} signal
 */
export function room(root, first, signal) {
  const [title, news] = [h("span"), h("span", { role: "status" })];
  const [actions, hosting] = [h("div", { class: "cluster" }), h("div", { class: "cluster" })];
  const remove = (/** @type {string} */ player) =>
    send({ type: "remove_seat", race: first.race, player });
  const [table, boards] = [standings(remove, signal), raceBoards(signal)];
  const secrecy = h("p", { class: "note" });
  const seats = h("div", { class: "card" }, table.element, hosting, secrecy);
  fill(root, page(title, news, actions, seats, boards.element));
  root.focus({ preventScroll: true });

  let drawn = "";
  /** @param {RaceState} race */
  return (race) => {
    setText(title, race.round ? `Race, round ${race.round}` : "Race");
    setText(news, `${describeLevel(race)}. ${headline(race)}`);
    setText(secrecy, race.open_boards ? OPEN : SEALED);
    table.show(race);
    boards.show(race);
    const { status, host, open_boards, round } = race;
    const situation = `${[status, host, open_boards, round, !ownSeat(race)]}`;
    if (situation === drawn) return;
    drawn = situation;
    refill(actions, mainActions(race));
    refill(hosting, hostActions(race));
  };
}

const OPEN = "The boards are open: anyone can watch them during the race, rivals too.";
const SEALED = "While a round runs, each board is hidden from everyone else.";

/** @param {Request} request */
function send(request) {
  return connection.ask(request, "race").catch((error) => notify(messageOf(error)));
}

/** @param {RaceState} race */
function headline(race) {
  const { status, players, host } = race;
  if (status === "countdown") return "The race is about to start.";
  if (status === "running") {
    return `The race is on.${ownSeat(race) ? "" : " You can join the next round."}`;
  }
  if (status === "finished") {
    const leaders = players.filter(({ place }) => place === 1);
    return leaders.length === 1 ? `\u2068${leaders[0].name}\u2069 wins.` : "It is a tie.";
  }
  if (!ownSeat(race)) return "Take a seat, or stay and watch.";
  if (host !== connection.player?.id) return "You have a seat. The host starts the race.";
  return players.length > 1 ? "Start when everyone is here." : "Share the link, or add a bot.";
}

/** @param {RaceState} state */
function mayHost(state) {
  const between = state.status === "lobby" || state.status === "finished";
  return between && ownSeat(state)?.player === state.host;
}

/** @param {RaceState} state */
function mainActions(state) {
  const { race, status } = state;
  const [seated, finished] = [ownSeat(state), status === "finished"];
  const games = inOrder(state).flatMap(({ game }) => game ?? []);
  const start = () => send({ type: "start_race", race });
  const join = () => send({ type: "join_race", race });
  return [
    mayHost(state) && button(finished ? "Rematch" : "Start", start, "primary"),
    !seated && (finished || status === "lobby") && button("Join", join, "primary"),
    finished && linkButton("Replays", `/replays/${games.slice(0, MOST_REPLAYS)}`),
    button("Copy link", () => copy("Link", linkTo(`/race/${race}`))),
    seated && button("Leave", () => leaveRace(race)),
  ];
}

/** @param {RaceState} state */
function hostActions(state) {
  if (!mayHost(state)) return [];
  const { race, open_boards: open } = state;
  const bots = Object.entries(BOT_PACES).map(([label, pace]) =>
    button(label, () => send({ type: "add_bot", race, pace })),
  );
  const boards = button("Open boards", () => send({ type: "open_boards", race, open: !open }));
  boards.ariaPressed = String(open);
  return [...bots, boards];
}
