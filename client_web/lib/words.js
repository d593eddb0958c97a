/**
 * The page's texts, from the catalogue in `locales/`. A key is always written out in full at its
 * call, so that `npm run check` can hold the code and the catalogue together. To choose a text at
 * run time, choose among calls: `{ won: t("game.won"), lost: t("game.lost") }[status]`.
 */

import { fetchedCatalogue, fetchTexts, language } from "./language.js";

export { language };

/** @typedef {string | Partial<Record<Intl.LDMLPluralRule, string>>} Entry */
/** @typedef {{key: string, params?: Record<string, string | number | Phrase>}} Phrase */

const plurals = new Intl.PluralRules(language);
const numbers = new Intl.NumberFormat(language, { useGrouping: false });

/** @type {Record<string, Entry>} */
export const catalogue = await fetchedCatalogue;

/** @type {Promise<unknown> | undefined} */
let later;

/** Adds the texts that the first load left out. After a failure, the next call asks again. */
export function loadLaterTexts() {
  later ??= fetchTexts(".later").then(
    (texts) => Object.assign(catalogue, texts),
    () => {
      later = undefined;
      throw new Error(t("ui.part_missing"));
    },
  );
  return later;
}

/**
 * A text with its `{parameters}` filled in. `count` chooses among plural forms.
 * @param {string} key @param {Record<string, string | number>} [params]
 */
export function t(key, params = {}) {
  return fillIn(key, params).join("");
}

/**
 * Like `t`, where a parameter may be an element. Gives children for `h` or `fill`.
 * @param {string} key @param {Record<string, string | number | Node>} params
 */
export function tNodes(key, params) {
  return fillIn(key, params);
}

/**
 * A sentence from the server. Gives the English that came with it if there is no phrase, or if
 * the catalogue lacks any part of it, as when the server is newer than the page.
 * @param {Phrase | null | undefined} sent @param {string} english
 * @param {{adjust?: (part: Phrase) => Phrase}} [options] `adjust` may replace the phrase, and each
 *   phrase nested in it, before it is put into words.
 */
export function phrase(sent, english, { adjust = (part) => part } = {}) {
  /** @param {Phrase} part @returns {string | undefined} */
  function translate(part) {
    const { key, params = {} } = adjust(part);
    if (!Object.hasOwn(catalogue, key)) return undefined;
    /** @type {Record<string, string | number>} */
    const values = {};
    for (const [name, param] of Object.entries(params)) {
      const value = typeof param === "object" ? translate(param) : param;
      if (value === undefined) return undefined;
      values[name] = value;
    }
    return fillIn(key, values).join("");
  }
  return (sent && translate(sent)) ?? english;
}

/** @template T @param {string} key @param {Record<string, string | number | T>} params */
function fillIn(key, params) {
  const entry = catalogue[key] ?? key;
  const text =
    typeof entry === "string"
      ? entry
      : (entry[plurals.select(Number(params.count))] ?? entry.other);
  // Splitting on a captured name leaves the names at the odd positions.
  return (text ?? key).split(/\{(\w+)\}/).map((piece, at) => {
    const value = at % 2 ? (params[piece] ?? `{${piece}}`) : piece;
    return typeof value === "number" ? numbers.format(value) : value;
  });
}
