import { FIRST_LEVEL, isRanked, LEVEL_NAMES, SORT_NAMES, sortOf } from "../game/levels.js";
import { Stored } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { fill, h, stylesheet } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

stylesheet(import.meta.resolve("./filters.css"));

/**
 * @typedef {object} Filter Its name and its chosen option go in the address.
 * @property {string} label
 * @property {Record<string, string>} options
 * @property {(chosen: Record<string, string>) => string[] | false} [only] The options that go with
 *   the filters before it, if not all do. A filter with one option left is hidden.
 */

export const LEVEL = { label: t("game.level"), options: LEVEL_NAMES };
export const BOARDS = { label: t("game.boards"), options: SORT_NAMES };

const lastPlayed = new Stored("game", { level: "", noGuess: false, hard: false });

/** The kind of board that this browser last played. @param {URLSearchParams} query */
export function usualBoard(query) {
  // An address with choices in it means the same to everyone.
  if (query.size) return { level: "intermediate", mode: "classic" };
  const { level, noGuess, hard } = lastPlayed.read();
  return {
    level: isRanked(level) ? level : FIRST_LEVEL,
    mode: sortOf({ no_guess: noGuess, hard }),
  };
}

/**
 * A control for each filter. `chosen` starts from the address, or else the defaults or first options.
 * @param {Record<string, Filter>} filters @param {URLSearchParams} query @param {() => void} changed
 * @param {Record<string, string>} [defaults]
 */
export function filterControls(filters, query, changed, defaults = {}) {
  /** @type {Record<string, string>} */
  const chosen = {};
  // A wish that another filter rules out comes back when that one changes again.
  const wished = { ...defaults };
  const pickers = Object.entries(filters).map(([name, filter]) => {
    const asked = query.get(name) ?? "";
    if (Object.hasOwn(filter.options, asked)) wished[name] = asked;
    const control = picker(filter, (key) => {
      wished[name] = key;
      settle();
      changed();
    });
    return { name, filter, ...control };
  });

  function settle() {
    for (const { name, filter, show } of pickers) {
      const keys = filter.only?.(chosen) || Object.keys(filter.options);
      chosen[name] = keys.includes(wished[name]) ? wished[name] : keys[0];
      show(keys, chosen[name]);
    }
  }
  settle();
  return { chosen, controls: pickers.map(({ element }) => element) };
}

/**
 * The browser's own menu, laid over its chosen words, so that it is only as wide as they are.
 * @param {Filter} filter @param {(key: string) => void} choose
 */
function picker({ label, options }, choose) {
  const words = h("span", { "aria-hidden": "true" });
  const select = h("select", { "aria-label": label, title: label });
  select.addEventListener("change", () => choose(select.value));
  const element = h("span", { class: "picker" }, words, icon("more"), select);

  /** @param {string[]} keys @param {string} chosen */
  function show(keys, chosen) {
    if (`${keys}` !== `${[...select.options].map(({ value }) => value)}`) {
      fill(select, ...keys.map((value) => h("option", { value }, options[value])));
    }
    select.value = chosen;
    words.textContent = options[chosen];
    element.hidden = keys.length < 2;
  }
  return { element, show };
}

/** A count from the address, or 0. @param {URLSearchParams} query @param {string} name */
export function countIn(query, name, most = 2 ** 31) {
  const count = Number(query.get(name));
  return Number.isSafeInteger(count) && count > 0 ? Math.min(count, most) : 0;
}
