/**
 * @typedef {object} Visit What a screen is given.
 * @property {HTMLElement} root The element to fill.
 * @property {Record<string, string>} params The path's `:names`.
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborts when the visitor leaves.
 */

/** Goes to a route that takes this one's place in the history. @param {string} path */
export function redirect(path) {
  location.replace(`#${path}`);
}

/** Records a screen's choices in its URL without a new visit. @param {Record<string, string>} query */
export function rememberQuery(query) {
  const [path] = location.hash.split("?");
  history.replaceState(null, "", `${path}?${new URLSearchParams(query)}`);
}
