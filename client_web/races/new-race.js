/** The forms that make a race or an event, and the one that finds either by its code. */
/** @import { RankedLevel } from "../game/levels.js" */
/** @import { NewRace } from "../protocol.js" */
import { flagsOf, LEVEL_NAMES, RANKED_LEVELS, SORT_NAMES } from "../game/levels.js";
import { address } from "../lib/addresses.js";
import { navigate } from "../lib/navigation.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { button, field, form, segmented, toggle } from "../ui/widgets.js";

const MOST_ROUNDS = 20;
const LIMIT_MINUTES = [1, 2, 3, 5, 10, 15];
const LATEST_START_SECONDS = 14 * 86_400;

/** @param {NewRace} request @param {AbortSignal} signal */
async function make(request, signal) {
  const { race } = await connection.askWithRetry(request, "race", signal);
  navigate(address("race", { race }));
}

/** @param {object} request Gets the flags of the chosen sort. */
function sortChoice(request) {
  return segmented(t("game.boards"), SORT_NAMES, "no-guess", (sort) =>
    Object.assign(request, flagsOf(sort)),
  );
}

/** @param {AbortSignal} signal */
export function raceForm(signal) {
  /** @type {NewRace} */
  const request = { type: "new_race", level: "intermediate", no_guess: true, listed: true };
  const submit = h("button", { class: "button primary" }, t("races.make"));
  const host = () => openDialog(t("races.host_event"), eventForm(signal));
  return form(
    () => make(request, signal),
    segmented(t("game.level"), LEVEL_NAMES, request.level, (level) =>
      Object.assign(request, { level }),
    ),
    sortChoice(request),
    toggle(t("races.list_it"), true, (listed) => Object.assign(request, { listed })),
    h("div", { class: "cluster" }, submit, button(t("races.host_event"), host)),
  );
}

/** @param {AbortSignal} signal */
function eventForm(signal) {
  const flags = { no_guess: true, listed: false, host_plays: false, open_boards: false };
  const [name, start] = [h("input", { maxlength: 60 }), h("input", { type: "datetime-local" })];
  const counts = Array.from({ length: MOST_ROUNDS }, (_, i) => h("option", {}, i + 1));
  const rounds = h("select", { onchange: drawLevels }, counts);
  const limits = LIMIT_MINUTES.map((it) =>
    h("option", { value: it * 60, selected: it === 3 }, t("ui.minutes", { minutes: it })),
  );
  const [limit, levels] = [h("select", {}, limits), h("div", { class: "event-fields" })];
  const chosenLevels = () =>
    [...levels.querySelectorAll("select")].map(({ value }) => /** @type {RankedLevel} */ (value));

  function drawLevels() {
    while (levels.children.length > Number(rounds.value)) levels.lastChild?.remove();
    while (levels.children.length < Number(rounds.value)) {
      const last = chosenLevels().at(-1) ?? "beginner";
      const options = RANKED_LEVELS.map((it) =>
        h("option", { value: it, selected: it === last }, LEVEL_NAMES[it]),
      );
      const label = t("races.round", { round: levels.children.length + 1 });
      levels.append(field(label, h("select", {}, options)));
    }
  }
  rounds.value = "3";
  drawLevels();

  function submit() {
    const seconds = start.value ? (Date.parse(start.value) - Date.now()) / 1000 : undefined;
    const inRange = seconds === undefined || (seconds >= 0 && seconds <= LATEST_START_SECONDS);
    if (!inRange || start.validity.badInput) throw new Error(t("races.bad_start"));
    const each = chosenLevels();
    const plan = {
      rounds: each.length,
      level: each[0],
      levels: /** @type {NewRace["levels"]} */ (each),
    };
    const times = { round_seconds: Number(limit.value), starts_in_seconds: seconds };
    return make({ type: "new_race", name: name.value, ...plan, ...times, ...flags }, signal);
  }
  /** @param {string} label @param {keyof typeof flags} flag */
  const option = (label, flag) =>
    toggle(label, flags[flag], (on) => Object.assign(flags, { [flag]: on }));
  const sizes = [field(t("races.rounds_title"), rounds), field(t("races.time_limit"), limit)];
  return form(
    submit,
    field(t("races.event_name"), name),
    h("div", { class: "event-fields" }, sizes),
    levels,
    field(t("races.start_time"), start),
    option(t("races.i_play"), "host_plays"),
    sortChoice(flags),
    option(t("races.open_boards"), "open_boards"),
    option(t("races.list_it"), "listed"),
    h("button", { class: "button primary" }, t("races.make_event")),
  );
}

export function codeForm() {
  const typing = { autocapitalize: "characters", autocomplete: "off", spellcheck: "false" };
  const code = h("input", { ...typing, maxlength: 20, class: "race-code" });
  async function find() {
    if (!code.value.trim()) throw new Error(t("races.code_needed"));
    const { race } = await connection.askAsPlayer(
      { type: "find_race", code: code.value },
      "found_race",
    );
    navigate(address("race", { race }));
  }
  const submit = h("button", { class: "button" }, t("races.find"));
  return form(find, h("div", { class: "entry" }, field(t("races.code"), code), submit));
}
