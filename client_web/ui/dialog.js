/** @import { Child } from "./dom.js" */
import { h } from "./dom.js";

/** Opens a modal dialog, which removes itself when closed. @param {string} title @param {Child[]} content */
export function openDialog(title, ...content) {
  const dialog = h("dialog", { "aria-label": title }, h("h2", {}, title), ...content);
  const close = () => dialog.close();
  dialog.append(h("button", { class: "button quiet close", onclick: close }, "Close"));
  dialog.addEventListener("close", () => dialog.remove());
  addEventListener("hashchange", close, { once: true });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
