/** @import { Screen } from "../lib/addresses.js" */
/** @import { Visit } from "../lib/navigation.js" */
/** @import { IconName } from "../ui/icons.js" */
import { fromOldAddress, screenAt } from "../lib/addresses.js";
import { navigate, navigated } from "../lib/navigation.js";
import { t } from "../lib/words.js";
import { fill, h, lazily } from "../ui/dom.js";
import { empty, failure, loading, reloadButton } from "../ui/states.js";
import { rememberPlace, restorePlace } from "./scroll-place.js";

/** @typedef {(visit: Visit) => void | Promise<void>} Show */

/**
 * @typedef {object} Route
 * @property {Screen} screen
 * @property {string} title
 * @property {string | Show} module Its file, without `.js`, whose default export is a `Show`. A screen
 *   of the first load gives the function itself.
 * @property {IconName} [icon] Puts the route in the navigation.
 * @property {Screen} [tab] The navigation entry that it belongs under.
 * @property {boolean} [bare] With `?bare`, all that surrounds it is hidden, for a stream's overlay.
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
    const current = fromOldAddress(location);
    if (current) history.replaceState(null, "", current);
    const { screen: name, params = {} } = screenAt(location) ?? {};
    const route = routes.find(({ screen }) => screen === name);
    const query = new URLSearchParams(location.search);
    document.documentElement.classList.toggle("overlay", Boolean(route?.bare) && query.has("bare"));
    const heading = h("h1", { class: "unseen" }, route?.title ?? t("app.not_found"));
    const root = h("main", { tabindex: -1 }, heading, route ? loading() : notFound());
    present(route, root);
    root.focus({ preventScroll: true });
    restorePlace(root, signal);
    /** @type {Show | undefined} */
    let screen;
    try {
      screen = route && (await screenOf(route));
      if (signal.aborted) return;
      await screen?.({ root, params, query, signal });
    } catch (error) {
      if (signal.aborted) return;
      // A reload helps only if the screen's module failed to load, as after a new release.
      fill(root, heading, screen ? failure(error) : failure(t("ui.part_missing"), reloadButton()));
    }
  }

  navigated.on(arrive);
  // It also fires when only the fragment changes, as when a `#/…` address is pasted.
  addEventListener("popstate", () => navigated.emit());
  addEventListener("click", followLink);
  arrive();
}

/** @param {Route} route @returns {Promise<Show>} */
async function screenOf({ module }) {
  if (typeof module !== "string") return module;
  return (await lazily(() => import(`../${module}.js`))).default;
}

/** Opens a link to a screen in place. Any other link, or a modified click, is the browser's. @param {MouseEvent} event */
function followLink(event) {
  const { target, button, ctrlKey, metaKey, shiftKey, altKey, defaultPrevented } = event;
  if (defaultPrevented || button || ctrlKey || metaKey || shiftKey || altKey) return;
  const link = target instanceof Element ? target.closest("a") : null;
  if (link?.origin !== location.origin || link.target || link.hasAttribute("download")) return;
  if (!screenAt(link)) return;
  event.preventDefault();
  rememberPlace();
  navigate(link.href);
}

function notFound() {
  return empty(t("app.no_such_page"), t("app.no_such_page_advice"));
}
