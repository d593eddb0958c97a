/**
 * Chooses the language and fetches its catalogue. The page runs this module ahead of the others,
 * so that the catalogue is on its way while they load.
 */

import { Stored } from "./storage.js";

/** Each folder of `locales/`, by the language's own name for itself. */
export const LANGUAGES = {
  en: "English",
  de: "Deutsch",
  es: "Español",
  fr: "Français",
  "pt-BR": "Português (Brasil)",
  ru: "Русский",
  ko: "한국어",
  ja: "日本語",
  "zh-Hans": "简体中文",
};

/** Empty while the browser decides. */
export const chosenLanguage = new Stored("language", { tag: "" });

/** The first of these that there is, in any variant: zh-TW gives zh-Hans. @param {readonly string[]} wanted */
export function nearestLanguage(wanted) {
  const base = (/** @type {string} */ tag) => tag.split("-")[0].toLowerCase();
  const tags = Object.keys(LANGUAGES);
  for (const tag of wanted) {
    const found = tags.includes(tag) ? tag : tags.find((it) => base(it) === base(tag));
    if (found) return found;
  }
  return "en";
}

// Under Node there is no page, and no server to ask.
const inBrowser = !import.meta.url.startsWith("file:");

/** The language of the texts, and so of numbers and dates. It lasts as long as the page. */
export const language = inBrowser
  ? nearestLanguage([chosenLanguage.read().tag, ...navigator.languages])
  : "en";

/** The server sets apart the texts that only later modules use. @param {"" | ".later"} part */
export async function fetchTexts(part) {
  return (await fetch(import.meta.resolve(`../locales/${language}${part}.json`))).json();
}

export const fetchedCatalogue = inBrowser ? fetchTexts("") : {};

if (inBrowser) document.documentElement.lang = language;
