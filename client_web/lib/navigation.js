import { Emitter } from "./emitter.js";

/**
 * @typedef {object} Visit What a screen is given.
 * @property {HTMLElement} root The element to fill.
 * @property {Record<string, string>} params The path's `{names}`.
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborts when the visitor leaves.
 */

/** The address has changed, by the page's doing or the browser's. @type {Emitter<void>} */
export const navigated = new Emitter();

/** Goes to a screen without loading the page again. @param {string} href */
export function navigate(href) {
  if (new URL(href, location.href).href === location.href) return;
  history.pushState(null, "", href);
  navigated.emit();
}

/** Goes to a screen that takes this one's place in the history. @param {string} href */
export function redirect(href) {
  history.replaceState(null, "", href);
  navigated.emit();
}

/**
 * Records a screen's choices in its URL without a new visit. Zeros and undefined are left out.
 * @param {Record<string, string | number | undefined>} query
 */
export function rememberQuery(query) {
  const kept = Object.entries(query).flatMap(([name, it]) =>
    it || it === "" ? [[name, `${it}`]] : [],
  );
  history.replaceState(null, "", `?${new URLSearchParams(kept)}`);
}
