/** @import { RaceState, Request } from "../protocol.js" */
import { describeLevel } from "../game/levels.js";
import { address, fullAddress } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { fill, h, refill, setText } from "../ui/dom.js";
import { messageOf } from "../ui/format.js";
import { notify } from "../ui/notices.js";
import { copyLink } from "../ui/share.js";
import { button, linkButton, page } from "../ui/widgets.js";
import { leaveRace } from "./own-race.js";
import { inOrder, ownSeat } from "./racers.js";
import { raceBoards, standings } from "./standings.js";

/** A pace is in moves a second. */
const BOTS = [
  { label: t("races.add_slow_bot"), pace: 1 },
  { label: t("races.add_fast_bot"), pace: 3 },
];
const MOST_REPLAYS = 12;

/**
 * A race's room: shown before and after a round, and to anyone without a seat.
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
    setText(title, race.round ? t("races.title_round", { round: race.round }) : t("races.title"));
    setText(news, t("races.news", { level: describeLevel(race), headline: headline(race) }));
    setText(secrecy, race.open_boards ? OPEN : HIDDEN);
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

const OPEN = t("races.boards_open");
const HIDDEN = t("races.boards_hidden");

/** @param {Request} request */
function send(request) {
  return connection.ask(request, "race").catch((error) => notify(messageOf(error)));
}

/** @param {RaceState} race */
function headline(race) {
  const { status, players, host } = race;
  if (status === "countdown") return t("races.about_to_start");
  if (status === "running") {
    return ownSeat(race) ? t("races.running") : t("races.running_unseated");
  }
  if (status === "finished") {
    const leaders = players.filter(({ place }) => place === 1);
    return leaders.length === 1
      ? t("races.winner", { name: `\u2068${leaders[0].name}\u2069` })
      : t("races.tie");
  }
  if (!ownSeat(race)) return t("races.take_a_seat");
  if (host !== connection.player?.id) return t("races.host_starts");
  return players.length > 1 ? t("races.start_when_ready") : t("races.invite");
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
    mayHost(state) && button(finished ? t("races.rematch") : t("races.start"), start, "primary"),
    !seated && (finished || status === "lobby") && button(t("races.join"), join, "primary"),
    finished &&
      linkButton(t("races.replays"), address("replays", { games: games.slice(0, MOST_REPLAYS) })),
    button(t("ui.copy_link"), () => copyLink(fullAddress("race", { race }))),
    seated && button(t("races.leave"), () => leaveRace(race)),
  ];
}

/** @param {RaceState} state */
function hostActions(state) {
  if (!mayHost(state)) return [];
  const { race, open_boards: open } = state;
  const bots = BOTS.map(({ label, pace }) =>
    button(label, () => send({ type: "add_bot", race, pace })),
  );
  const boards = button(t("races.open_boards"), () =>
    send({ type: "open_boards", race, open: !open }),
  );
  boards.ariaPressed = String(open);
  return [...bots, boards];
}
