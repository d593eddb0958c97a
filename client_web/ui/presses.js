/** One press of a button does its work once. */

import { t } from "../lib/words.js";
import { messageOf } from "./format.js";
import { notify, setNotice } from "./notices.js";

const PATIENCE_MS = 700;

/**
 * Swallows the second click of a double click, and the repeats of a held Enter. It listens on the
 * document, since the first click may have redrawn the button or put a dialog's in its place.
 * A button that is meant to be pressed in quick succession has `data-repeats`.
 */
export function ignoreRepeatedPresses() {
  /** @param {Event} event */
  function swallow(event) {
    const button = event.target instanceof Element && event.target.closest("button");
    if (!button || button.matches("[data-repeats], [role=switch]")) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("click", (event) => event.detail > 1 && swallow(event), true);
  addEventListener("keydown", (it) => it.repeat && it.key === "Enter" && swallow(it), true);
}

/**
 * A listener that is deaf until the promise that `work` returned has settled.
 * @param {() => unknown} work
 * @param {{waiting?: (text: string) => void, failed?: (text: string) => void}} [show] `waiting`
 *   gets a line if the work is slow, and "" when it ends. Both are notices by default.
 */
export function oneAtATime(work, show = {}) {
  const { waiting = (text) => setNotice("waiting", text), failed = notify } = show;
  let busy = false;
  /** @param {Event} event */
  return (event) => {
    event.preventDefault();
    if (busy) return;
    const control = /** @type {Element} */ (event.currentTarget);
    const pending = work();
    if (!(pending instanceof Promise)) return;
    busy = true;
    const timer = setTimeout(() => {
      control.classList.add("busy");
      waiting(t("ui.waiting"));
    }, PATIENCE_MS);
    pending
      .catch((error) => error?.name !== "AbortError" && failed(messageOf(error)))
      .finally(() => {
        busy = false;
        clearTimeout(timer);
        if (control.classList.contains("busy")) waiting("");
        control.classList.remove("busy");
      });
  };
}
