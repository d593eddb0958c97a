/** What an owner chooses, when making a club and afterwards. */
/** @import { ClubSettings, NewClub } from "../protocol.js" */
import { flagsOf, LEVEL_NAMES, RANKED_LEVELS, SORT_NAMES, sortOf } from "../game/levels.js";
import { t } from "../lib/words.js";
import { h } from "../ui/dom.js";
import { field, segmented, toggle } from "../ui/widgets.js";

/** @typedef {Omit<ClubSettings, "from_week">} Choices */

export const MOST_BOARDS = 7;
const [FEWEST_WEEKS, MOST_WEEKS] = [3, 13];

/** @type {Choices} */
export const FIRST_CHOICES = {
  time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone.replace("Etc/Unknown", "UTC"),
  levels: ["beginner", "beginner", "intermediate", "intermediate", "expert"],
  no_guess: true,
  hard: false,
  handicap: false,
  season_weeks: 6,
};

/** @param {Choices} chosen */
export function choiceFields(chosen) {
  let [sort, { handicap }] = [sortOf(chosen), chosen];
  const counts = RANKED_LEVELS.map((level) =>
    select(span(0, MOST_BOARDS), chosen.levels.filter((it) => it === level).length),
  );
  const weeks = select(span(FEWEST_WEEKS, MOST_WEEKS), chosen.season_weeks);
  const zones = new Set([chosen.time_zone, "UTC", ...Intl.supportedValuesOf("timeZone")]);
  const zone = select([...zones].sort(), chosen.time_zone);
  const element = h(
    "div",
    { class: "stack" },
    h("h3", {}, t("clubs.boards_each_week")),
    h(
      "div",
      { class: "club-fields" },
      RANKED_LEVELS.map((level, at) => field(LEVEL_NAMES[level], counts[at])),
    ),
    segmented(t("game.boards"), SORT_NAMES, sort, (it) => {
      sort = it;
    }),
    toggle(t("clubs.handicaps"), handicap, (on) => {
      handicap = on;
    }),
    h("p", { class: "note" }, t("clubs.handicaps_explained")),
    field(t("clubs.season_weeks"), weeks),
    field(t("clubs.time_zone"), zone),
  );

  function read() {
    const boards = RANKED_LEVELS.flatMap((level, at) => Array(+counts[at].value).fill(level));
    const levels = /** @type {NonNullable<NewClub["levels"]>} */ (boards);
    if (!levels.length || levels.length > MOST_BOARDS) {
      throw new Error(t("clubs.board_limit", { most: MOST_BOARDS }));
    }
    return {
      levels,
      handicap,
      time_zone: zone.value,
      season_weeks: +weeks.value,
      ...flagsOf(sort),
    };
  }
  return { element, read };
}

/** @param {number} first @param {number} last */
function span(first, last) {
  return Array.from({ length: last - first + 1 }, (_, at) => first + at);
}

/** @param {(string | number)[]} values @param {string | number} chosen */
function select(values, chosen) {
  const options = values.map((value) => h("option", { value, selected: value === chosen }, value));
  return h("select", {}, options);
}
