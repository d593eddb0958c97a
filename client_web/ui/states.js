/** @import { Child } from "./dom.js" */
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { h } from "./dom.js";
import { face } from "./face.js";
import { messageOf } from "./format.js";
import { icon } from "./icons.js";
import { button, linkButton } from "./widgets.js";

export function loading(text = t("ui.loading")) {
  const tiles = h("div", { class: "spinner" }, h("i"), h("i"), h("i"));
  return h("div", { class: "state loading", role: "status" }, tiles, text);
}

/** @param {string} title @param {string} advice @param {Child} [action] */
export function empty(title, advice, action = playLink()) {
  const text = [h("h2", {}, title), h("p", {}, advice)];
  return h("div", { class: "state" }, face("calm"), text, action);
}

/** @param {unknown} error @param {Child} [wayOut] */
export function failure(error, wayOut = wayOutOf(error), title = t("ui.failed")) {
  return h(
    "div",
    { class: "state failure", role: "alert" },
    icon("warning"),
    h("h2", {}, title),
    h("p", {}, messageOf(error)),
    wayOut,
  );
}

export function reloadButton() {
  return button(t("ui.try_again"), () => location.reload());
}

export function dailyLink() {
  return linkButton(t("ui.go_to_daily"), address("daily"), "primary");
}

/** @param {unknown} error */
function wayOutOf(error) {
  const key = error instanceof Error && "key" in error && error.key;
  if (key === "database.unavailable") return reloadButton();
  return key === "games.hidden_daily" ? dailyLink() : playLink();
}

/** @param {{level?: string, mode?: string}} [board] Without a ranked level, it is the usual one. */
export function playLink(board) {
  return linkButton(t("ui.play_a_game"), address("play", { ...board }), "primary");
}
