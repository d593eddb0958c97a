/** @import { Route } from "./router.js" */

import { takeDroppedFiles } from "../imports/drop.js";
import { address } from "../lib/addresses.js";
import { applyTheme } from "../lib/settings.js";
import { site } from "../lib/site.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { showPlayerNotices } from "../players/notices.js";
import { brand } from "../ui/brand.js";
import { h, lazily } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { notices, notify, setNotice } from "../ui/notices.js";
import { guardPresses } from "../ui/presses.js";
import { failure, reloadButton } from "../ui/states.js";
import { ownLinks } from "./own-links.js";
import { siteNotice } from "./site-notice.js";

/**
 * Builds what surrounds every screen, and returns the function that puts a screen in it.
 * @param {Route[]} routes
 */
export function buildShell(routes) {
  const tabs = routes.flatMap(({ screen, title, icon: name }) =>
    name ? [h("a", { href: address(screen) }, icon(name), h("span", {}, title))] : [],
  );
  const own = ownLinks();
  const nav = h("nav", { "aria-label": t("app.navigation") }, tabs);
  let screen = h("main");
  /** Whether a banned player may see the screen. */
  let openToAll = false;
  applyTheme();
  guardPresses();
  showPlayerNotices();
  takeDroppedFiles();
  const [masthead, notice] = [
    h("header", { class: "masthead" }, brand(), nav, own.element),
    siteNotice(),
  ];
  document.querySelector(".stalled")?.remove();
  document.body.append(masthead, notice.element, screen, notices);

  /** @param {HTMLElement} next */
  function show(next) {
    screen.replaceWith(next);
    screen = next;
  }

  let title = "";
  function showTitle() {
    document.title = t("app.title", { screen: title, site: site.read().name });
  }
  connection.whenOnline(() => connection.send({ type: "site" }));
  connection.on("site", (told) => {
    const known = site.read();
    site.write({
      name: told.name,
      contact: told.contact ?? "",
      notice: told.notice ?? "",
      guestDays: told.guest_days,
      unfinishedDays: told.unfinished_days,
      finishedDays: told.finished_days ?? 0,
    });
    if (told.name !== known.name) {
      for (const shown of document.querySelectorAll(".brand")) shown.replaceWith(brand());
      showTitle();
    }
    if ((told.notice ?? "") !== known.notice) notice.update();
  });

  /** The address of the tab that the screen belongs under. */
  let under = "";
  function markTab() {
    const current = own.mark() ? "" : under;
    for (const tab of tabs) tab.ariaCurrent = tab.pathname === current ? "page" : null;
  }
  connection.on("welcome", markTab);
  connection.changed.on(() => {
    setNotice("connection", connection.banned ? "" : connection.trouble);
    if (connection.banned && !openToAll) show(barrier());
  });
  connection.replacedPlayer.on(() => notify(t("app.player_replaced")));

  /** @param {Route | undefined} route @param {HTMLElement} root */
  return (route, root) => {
    title = route?.title ?? t("app.not_found");
    showTitle();
    const tab = route?.icon ? route.screen : route?.tab;
    under = tab ? address(tab) : "";
    markTab();
    openToAll = route?.screen === "privacy";
    show(connection.banned && !openToAll ? barrier() : root);
  };
}

/** What a banned player sees, until the page is loaded again. */
function barrier() {
  const { contact } = site.read();
  const ownData = h("div");
  lazily(() => import("../players/own-data.js")).then(
    (it) => ownData.append(it.ownDataActions(new AbortController().signal)),
    () => {}, // Try again loads it.
  );
  const wayOut = [
    contact && h("p", {}, t("privacy.contact", { contact })),
    reloadButton(),
    ownData,
    h("a", { href: address("privacy") }, t("privacy.title")),
  ];
  const heading = h("h1", { class: "unseen" }, t("app.banned"));
  return h("main", {}, heading, failure(connection.trouble, wayOut, t("app.banned")));
}
