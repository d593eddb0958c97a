/** One press of a button does its work once. */

import { t } from "../lib/words.js";
import { messageOf } from "./format.js";
import { notify, setNotice } from "./notices.js";

const PATIENCE_MS = 700;
const DOUBLE = { withinMs: 400, withinPx: 24 };
const REPEATS = "[data-repeats], [role=switch]";

/** The last single click on a button or link. @type {{control: Element, click: MouseEvent} | undefined} */
let last;

/**
 * Swallows the second click of a double click, and the repeats of a held Enter. It listens on the
 * document, since the first click may have redrawn the button or put a dialog's in its place.
 * A button that is meant to be pressed in quick succession has `data-repeats`.
 */
export function ignoreRepeatedPresses() {
  /** @param {Event} event @param {boolean} [mayRepeat] */
  function swallow(event, mayRepeat = true) {
    const button = event.target instanceof Element && event.target.closest("button");
    if (!button || (mayRepeat && button.matches(REPEATS))) return;
    event.preventDefault();
    event.stopPropagation();
  }
  /** @param {MouseEvent} click */
  function clicked(click) {
    // Not even Flag mode takes a click that was meant for a card's button above it.
    if (click.detail > 1) return swallow(click, !last || last.control.matches(REPEATS));
    const control = click.target instanceof Element && click.target.closest("a, button");
    last = control ? { control, click } : undefined;
  }
  addEventListener("click", clicked, true);
  addEventListener("keydown", (it) => it.repeat && it.key === "Enter" && swallow(it), true);
}

/**
 * Whether a press is the second half of a double tap on a control that has since gone. A board
 * may have taken its place, and on the daily one a stray move costs the only attempt.
 * @param {MouseEvent} press
 */
export function meantForGoneControl({ x, y, timeStamp }) {
  if (!last || timeStamp - last.click.timeStamp > DOUBLE.withinMs) return false;
  const near = Math.hypot(x - last.click.x, y - last.click.y) < DOUBLE.withinPx;
  return near && !last.control.getClientRects().length;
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
