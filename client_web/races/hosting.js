/** What a race's host can do. */
/** @import { Racer, RaceState } from "../protocol.js" */
/** @import { Control } from "../ui/redraw.js" */
import { t } from "../lib/words.js";
import { confirmFirst } from "../ui/confirm.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { isolated, shownName } from "../ui/format.js";
import { field, form } from "../ui/widgets.js";
import { changeRace } from "./own-race.js";
import { isHost, isUnderWay } from "./racers.js";

/** A pace is in moves a second. */
const BOTS = [
  { label: t("races.add_slow_bot"), pace: 1 },
  { label: t("races.add_fast_bot"), pace: 3 },
];

/** Starting, holding and ending rounds. @param {RaceState} state @returns {(Control | false)[]} */
export function pacingControls(state) {
  const { race, status, round, rounds, held } = state;
  if (!isHost(state) || state.over) return [];
  const later = rounds ? t("races.start_next") : t("races.rematch");
  const endNow = () => changeRace({ type: "end_round", race });
  const moreToCome = round > 0 && round < (rounds ?? 0);
  return [
    !isUnderWay(state) && {
      label: round ? later : t("races.start"),
      tone: "primary",
      press: () => changeRace({ type: "start_race", race }),
    },
    status === "running" && {
      label: t("races.end_round"),
      about: `${round}`,
      press: (gone) =>
        confirmFirst(
          t("races.end_title"),
          t("races.end_warning"),
          t("races.end_now"),
          endNow,
          gone,
        ),
    },
    (held || moreToCome || state.next_in_ms !== undefined) && {
      label: t("races.hold"),
      pressed: held,
      press: () => changeRace({ type: "hold_race", race, hold: !held }),
    },
  ];
}

/** @param {RaceState} state @returns {Control[]} */
export function setupControls(state) {
  const { race, open_boards: open } = state;
  if (!isHost(state)) return [];
  if (state.over) {
    /** @type {Control} */
    const disqualifying = {
      label: t("races.disqualify"),
      tone: "quiet",
      press: (gone) => askWhomToRemove(state, gone),
    };
    return state.round ? [disqualifying] : [];
  }
  /** @type {Control} */
  const handing = { label: t("races.hand_over"), press: (gone) => askWhoHosts(state, gone) };
  if (isUnderWay(state)) return [handing];
  const bots = BOTS.map(({ label, pace }) => ({
    label,
    press: () => changeRace({ type: "add_bot", race, pace }),
  }));
  const press = () => changeRace({ type: "open_boards", race, open: !open });
  return [...bots, { label: t("races.open_boards"), pressed: open, press }, handing];
}

/** @param {string} race @param {Racer} racer @param {AbortSignal} term */
export function askToRemove(race, racer, term) {
  const title = t("races.remove_title", { name: isolated(racer) });
  const warning = racer.bot ? t("races.remove_bot_warning") : t("races.remove_warning");
  const remove = () => changeRace({ type: "remove_seat", race, player: racer.player });
  confirmFirst(title, warning, t("races.remove_now"), remove, term);
}

/** @param {RaceState} state @param {AbortSignal} gone */
function askWhoHosts({ race, players, host }, gone) {
  const able = players.filter(({ player, bot, away }) => !bot && !away && player !== host);
  const words = [t("races.hand_over"), t("races.new_host"), t("races.make_host")];
  chooseRacer(able, words, ({ player }) => changeRace({ type: "hand_over", race, player }), gone);
}

/** Final standings have no × to press by mistake, but a cheat can still be taken out. @param {RaceState} state @param {AbortSignal} gone */
function askWhomToRemove({ race, players, host }, gone) {
  const others = players.filter(({ player }) => player !== host);
  const words = [t("races.disqualify"), t("races.player"), t("races.remove_now")];
  chooseRacer(others, words, async (racer) => askToRemove(race, racer, gone), gone);
}

/** @param {Racer[]} racers @param {string[]} words @param {(racer: Racer) => Promise<void>} act @param {AbortSignal} gone */
function chooseRacer(racers, [title, label, submit], act, gone) {
  const options = racers.map((racer) => h("option", {}, shownName(racer)));
  const choice = h("select", {}, options);
  const content = form(
    () => act(racers[choice.selectedIndex]).then(() => dialog.close()),
    field(label, choice),
    h("button", { class: "button primary" }, submit),
  );
  const dialog = openDialog(title, racers.length ? content : h("p", {}, t("races.nobody_else")));
  gone.addEventListener("abort", () => dialog.close());
}
