/** @import { RankedLevel } from "../game/levels.js" */
/** @import { Choice } from "./play.js" */

import { bestMs } from "../game/bests.js";
import { describeSize, LEVEL_NAMES, LEVELS, RANKED_LEVELS, SORT_NAMES } from "../game/levels.js";
import { address } from "../lib/addresses.js";
import { settings } from "../lib/settings.js";
import { t } from "../lib/words.js";
import { brand } from "../ui/brand.js";
import { h, lazily, setText } from "../ui/dom.js";
import { seconds } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { segmented, toggle, tool } from "../ui/widgets.js";

/**
 * The levels, and the other ways to play. A phone folds them behind the name of the level.
 * @param {Choice} first
 * @param {object} choose
 * @param {(level: Choice["level"]) => void} choose.level
 * @param {(sort: Choice["sort"]) => void} choose.sort
 * @param {(on: boolean) => void} choose.listed
 * @param {() => void} choose.together
 */
export function choices(first, choose) {
  const bests = { beginner: h("em"), intermediate: h("em"), expert: h("em") };
  /** @param {RankedLevel} level */
  const ranked = (level) => option(LEVEL_NAMES[level], describeSize(LEVELS[level]), bests[level]);
  const options = {
    beginner: ranked("beginner"),
    intermediate: ranked("intermediate"),
    expert: ranked("expert"),
    custom: option(t("game.custom"), t("play.custom_limit")),
  };
  const levels = segmented(t("game.level"), options, first.level, (level) => {
    fold();
    choose.level(level);
    return false;
  });
  levels.classList.add("levels");
  const sorts = segmented(t("game.boards"), SORT_NAMES, first.sort, (sort) => {
    fold();
    choose.sort(sort);
    return false;
  });
  sorts.classList.add("sorts");

  const ways = h(
    "div",
    { class: "ways", id: "ways", popover: true },
    levels,
    sorts,
    toggle(t("play.show_in_lobby"), settings.read().listed, choose.listed),
    h("a", { class: "button", href: address("daily") }, icon("daily"), t("app.daily_board")),
    tool("friends", t("play.together"), choose.together),
    tool("file", t("play.load_board"), async () =>
      (await lazily(() => import("./load-board.js"))).askForBoard(),
    ),
  );
  const fold = () => ways.togglePopover?.(false);
  ways.addEventListener("change", fold);
  const levelName = h("span");
  const attributes = { class: "button", title: t("play.more_ways"), popovertarget: "ways" };
  const more = h("button", attributes, levelName, icon("more"));

  /** @param {Choice} choice */
  function show({ level, sort }) {
    levels.select(level);
    sorts.select(sort);
    setText(levelName, level === "custom" ? t("game.custom") : LEVEL_NAMES[level]);
    for (const each of RANKED_LEVELS) {
      const ms = bestMs(each, sort);
      setText(bests[each], ms === undefined ? "" : t("play.best", { seconds: seconds(ms) }));
    }
  }
  show(first);
  return { element: h("div", { class: "choices" }, brand(), more, ways), ways, show };
}

/** @param {string} name @param {string} detail @param {HTMLElement} [best] */
function option(name, detail, best) {
  return [h("span", {}, name), h("small", { "aria-hidden": "true" }, detail), best];
}
