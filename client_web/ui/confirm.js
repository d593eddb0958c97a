import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { form } from "./widgets.js";

/**
 * Asks before something that cannot be undone. The title names whom or what it affects.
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
