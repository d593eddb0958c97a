import { t } from "../lib/words.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { copy } from "../ui/share.js";
import { button } from "../ui/widgets.js";

/** @param {string} title @param {string} advice @param {string} secret @param {string} copied @param {Element} [more] */
export function showSecret(title, advice, secret, copied, more) {
  const parts = [h("p", {}, advice), h("code", { class: "secret" }, secret), more];
  const copying = button(t("players.copy"), () => copy(title, secret, copied));
  openDialog(title, h("div", { class: "stack" }, parts, copying));
}
