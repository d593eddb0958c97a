import { LEVEL_NAMES, SORT_NAMES } from "../game/levels.js";
import { t } from "../lib/words.js";
import { segmented } from "../ui/widgets.js";

/** @typedef {Record<string, {label: string, options: Record<string, string>}>} Filters */

export const LEVEL = { label: t("game.level"), options: LEVEL_NAMES };
export const BOARDS = { label: t("game.boards"), options: SORT_NAMES };
export const PLAYERS = {
  label: t("rankings.players"),
  options: { people: t("rankings.people"), bots: t("rankings.bots") },
};

/**
 * A control for each filter. `chosen` starts from the address, or else the defaults or first options.
 * @param {Filters} filters @param {URLSearchParams} query @param {() => void} changed
 * @param {Record<string, string>} [defaults]
 */
export function filterControls(filters, query, changed, defaults = {}) {
  const chosen = { ...defaults };
  const controls = Object.entries(filters).map(([name, { label, options }]) => {
    const asked = query.get(name) ?? "";
    chosen[name] = Object.hasOwn(options, asked)
      ? asked
      : (chosen[name] ?? Object.keys(options)[0]);
    return segmented(label, options, chosen[name], (key) => {
      chosen[name] = key;
      changed();
    });
  });
  return { chosen, controls };
}

/** A count from the address, or 0. @param {URLSearchParams} query @param {string} name */
export function countIn(query, name, most = 2 ** 31) {
  const count = Number(query.get(name));
  return Number.isSafeInteger(count) && count > 0 ? Math.min(count, most) : 0;
}
