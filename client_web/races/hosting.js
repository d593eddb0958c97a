/** What a race's host can do. */
/** @import { Racer, RaceState } from "../protocol.js" */
import { t } from "../lib/words.js";
import { confirmFirst } from "../ui/confirm.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { isolated } from "../ui/format.js";
import { button, field, form } from "../ui/widgets.js";
import { changeRace } from "./own-race.js";
import { isHost, isUnderWay } from "./racers.js";

/** A pace is in moves a second. */
const BOTS = [
  { label: t("races.add_slow_bot"), pace: 1 },
  { label: t("races.add_fast_bot"), pace: 3 },
];

/**
 * Starting, holding and ending rounds.
 * @param {RaceState} state @param {AbortSignal} signal Aborts when the race has moved on.
 */
export function pacingButtons(state, signal) {
  const { race, status, rounds, held } = state;
  if (!isHost(state) || state.over) return [];
  const later = rounds ? t("races.start_next") : t("races.rematch");
  const start = () => changeRace({ type: "start_race", race });
  const endNow = () => changeRace({ type: "end_round", race });
  const end = () =>
    confirmFirst(t("races.end_title"), t("races.end_warning"), t("races.end_now"), endNow, signal);
  const hold = button(t("races.hold"), () => changeRace({ type: "hold_race", race, hold: !held }));
  hold.ariaPressed = String(held);
  const moreToCome = state.round > 0 && state.round < (rounds ?? 0);
  return [
    !isUnderWay(state) && button(state.round ? later : t("races.start"), start, "primary"),
    status === "running" && button(t("races.end_round"), end),
    (held || moreToCome || state.next_in_ms !== undefined) && hold,
  ];
}

/**
 * @param {RaceState} state @param {() => RaceState} latest
 * @param {AbortSignal} term Aborts when the host changes or the event is over.
 */
export function setupButtons(state, latest, term) {
  const { race, open_boards: open } = state;
  if (!isHost(state) || state.over) return [];
  const handing = button(t("races.hand_over"), () => askWhoHosts(latest(), term));
  if (isUnderWay(state)) return [handing];
  const bots = BOTS.map(({ label, pace }) =>
    button(label, () => changeRace({ type: "add_bot", race, pace })),
  );
  const boards = button(t("races.open_boards"), () =>
    changeRace({ type: "open_boards", race, open: !open }),
  );
  boards.ariaPressed = String(open);
  return [...bots, boards, handing];
}

/** @param {string} race @param {Racer} racer @param {AbortSignal} term */
export function askToRemove(race, racer, term) {
  const title = t("races.remove_title", { name: isolated(racer) });
  const warning = racer.bot ? t("races.remove_bot_warning") : t("races.remove_warning");
  const remove = () => changeRace({ type: "remove_seat", race, player: racer.player });
  confirmFirst(title, warning, t("races.remove_now"), remove, term);
}

/** @param {RaceState} state @param {AbortSignal} term */
function askWhoHosts({ race, players, host }, term) {
  const able = players.filter(({ player, bot, away }) => !bot && !away && player !== host);
  const options = able.map(({ player, name }) => h("option", { value: player }, name));
  const choice = h("select", {}, options);
  const content = form(
    () => changeRace({ type: "hand_over", race, player: choice.value }).then(() => dialog.close()),
    field(t("races.new_host"), choice),
    h("button", { class: "button primary" }, t("races.make_host")),
  );
  const nobody = h("p", {}, t("races.nobody_to_host"));
  const dialog = openDialog(t("races.hand_over"), able.length ? content : nobody);
  term.addEventListener("abort", () => dialog.close());
}
