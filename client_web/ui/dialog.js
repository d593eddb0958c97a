/** @import { Child } from "./dom.js" */
import { navigated } from "../lib/navigation.js";
import { t } from "../lib/words.js";
import { h } from "./dom.js";

/** Opens a modal dialog, which removes itself when closed. @param {string} title @param {Child[]} content */
export function openDialog(title, ...content) {
  const dialog = h("dialog", { "aria-label": title }, h("h2", {}, title), ...content);
  const close = () => dialog.close();
  dialog.append(h("button", { class: "button quiet close", onclick: close }, t("ui.close")));
  const open = new AbortController();
  dialog.addEventListener("close", () => {
    open.abort();
    dialog.remove();
  });
  navigated.on(close, open.signal);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
