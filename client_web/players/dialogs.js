import { t } from "../lib/words.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { copy } from "../ui/share.js";
import { button, form } from "../ui/widgets.js";

/**
 * Asks before something that cannot be undone.
 * @param {string} title @param {string} warning @param {string} label
 * @param {(signal: AbortSignal) => Promise<void>} act The signal aborts if the dialog is closed.
 * @param {AbortSignal} [subject] Aborts when what is asked about is over, and so closes the dialog.
 */
export function confirmFirst(title, warning, label, act, subject) {
  const open = new AbortController();
  const content = form(
    () => act(open.signal).then(() => dialog.close()),
    h("p", {}, warning),
    h("button", { class: "button danger" }, label),
  );
  const dialog = openDialog(title, content);
  dialog.addEventListener("close", () => open.abort());
  subject?.addEventListener("abort", () => dialog.close(), { signal: open.signal });
  // Not on the button that acts, where a second Enter would land.
  [...dialog.querySelectorAll("button")].at(-1)?.focus();
}

/** @param {string} title @param {string} advice @param {string} secret @param {string} copied @param {Element} [more] */
export function showSecret(title, advice, secret, copied, more) {
  const parts = [h("p", {}, advice), h("code", { class: "secret" }, secret), more];
  const copying = button(t("players.copy"), () => copy(title, secret, copied));
  openDialog(title, h("div", { class: "stack" }, parts, copying));
}
