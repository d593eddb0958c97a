/** @import { Visit } from "../lib/navigation.js" */
/** @import { IconName } from "../ui/icons.js" */
import { fill, h } from "../ui/dom.js";
import { empty, failure, loading, reloadButton } from "../ui/states.js";

/**
 * @typedef {object} Route
 * @property {string} path
 * @property {string} title
 * @property {() => Promise<{default: (visit: Visit) => void | Promise<void>}>} load
 * @property {IconName} [icon] Puts the route in the navigation.
 * @property {string} [tab] The path of the navigation entry that it belongs under.
 */

/**
 * @param {Route[]} routes
 * @param {(route: Route | undefined, root: HTMLElement) => void} present
 */
export function startRouter(routes, present) {
  let visit = new AbortController();

  async function arrive() {
    visit.abort();
    visit = new AbortController();
    const { signal } = visit;
    const [path, search] = location.hash.slice(1).split("?");
    const { route, params } = match(routes, path || "/");
    const heading = h("h1", { class: "unseen" }, route?.title ?? "Not found");
    const root = h("main", { tabindex: -1 }, heading, route ? loading() : notFound());
    present(route, root);
    root.focus({ preventScroll: true });
    let screen;
    try {
      screen = await route?.load();
      if (signal.aborted) return;
      await screen?.default({ root, params, query: new URLSearchParams(search), signal });
    } catch (error) {
      // Reloading mends a screen that did not arrive, but not a link to nothing.
      if (!signal.aborted) fill(root, heading, failure(error, screen ? undefined : reloadButton()));
    }
  }

  addEventListener("hashchange", arrive);
  arrive();
}

/** @param {Route[]} routes @param {string} path */
function match(routes, path) {
  for (const route of routes) {
    const found = new RegExp(`^${route.path.replace(/:(\w+)/g, "(?<$1>[^/]+)")}/?$`).exec(path);
    if (found) return { route, params: { ...found.groups } };
  }
  return { params: {} };
}

function notFound() {
  return empty("There is no such page", "The link may be mistyped or cut short.");
}
