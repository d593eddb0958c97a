/** A press does what was meant, once. */

import { t } from "../lib/words.js";
import { messageOf } from "./format.js";
import { notify, setNotice } from "./notices.js";

const PATIENCE_MS = 700;
/** Nobody reads a control and decides to press it in less time than this. */
const REACTION_MS = 400;
const NEAR_PX = 24;
/** How long a press may take to change the screen. */
const WATCHED_MS = 5000;
const CONTROLS = "a, button, label, summary";
const REPEATS = "[data-repeats], [role=switch]";

/**
 * Where the pointer is, or where a finger was, and the control that is meant there. `at` is when
 * that control was pressed, or last seen in its place after the press.
 * @type {{x: number, y: number, control?: Element | null, at?: number}}
 */
let aim = { x: 0, y: 0 };
/** The last single click on a control. @type {typeof aim | undefined} */
let last;

/**
 * Drops the presses that nobody meant: one on a control that has just come under the pointer in
 * place of another, the second click of a double click, and the repeats of a held Enter.
 * A button that is meant to be pressed in quick succession has `data-repeats`.
 */
export function guardPresses() {
  const { classList } = document.documentElement;
  /** @param {Event} event @param {boolean} [mayRepeat] */
  function swallow(event, mayRepeat = true) {
    const button = event.target instanceof Element && event.target.closest("button");
    if (!button || (mayRepeat && button.matches(REPEATS))) return;
    event.preventDefault();
    event.stopPropagation();
  }
  /** @param {MouseEvent} click */
  function clicked(click) {
    const { x, y, detail, target, timeStamp: at } = click;
    // Not even Flag mode takes a click that was meant for a card's button above it.
    if (detail > 1) return swallow(click, last?.control?.matches(REPEATS) ?? true);
    if (!detail) return;
    aim = { x, y, at, control: controlOf(target) };
    last = aim.control ? aim : undefined;
    if (last) watch(last, performance.now() + WATCHED_MS);
  }
  /** A browser also sends `mouseover` when the page changes under a mouse at rest. @param {MouseEvent} event */
  function hovered({ type, x, y, target, buttons }) {
    const control = controlOf(target);
    const resting = x === aim.x && y === aim.y && !buttons;
    if (type === "mousemove" && !resting) aim = { x, y, control };
    else if (resting && aim.control && control && isAnother(control, aim.control)) holdOff(control);
  }
  /** @param {KeyboardEvent} event */
  function keyed(event) {
    if (event.repeat && event.key === "Enter") swallow(event);
    if ([" ", "Enter"].includes(event.key) && controlOf(event.target)) classList.add("by-keys");
  }
  addEventListener("click", clicked, true);
  addEventListener("mouseover", hovered, true);
  addEventListener("mousemove", hovered, true);
  addEventListener("wheel", () => (aim = { x: aim.x, y: aim.y }), { passive: true });
  addEventListener("keydown", keyed, true);
  addEventListener("pointerdown", () => classList.toggle("by-keys", false), true);
}

/** Follows what becomes of a pressed place, since a finger sends no event about it. @param {typeof aim} press @param {number} until */
function watch(press, until) {
  requestAnimationFrame((now) => {
    // Each look lays the page out, which would slow the first moves of a game.
    const left = Math.hypot(aim.x - press.x, aim.y - press.y) >= NEAR_PX;
    if (press !== last || now > until || left) return;
    if (press.control?.getClientRects().length) press.at = now;
    const there = controlOf(document.elementFromPoint(press.x, press.y));
    if (there && there !== press.control) {
      return (there.matches(REPEATS) && !isAnother(there, press.control)) || holdOff(there);
    }
    watch(press, until);
  });
}

/** @param {Element} control */
function holdOff(control) {
  aim = { x: aim.x, y: aim.y, control };
  control.animate({ pointerEvents: ["none", "none"] }, REACTION_MS);
}

/** @param {EventTarget | null} target */
function controlOf(target) {
  return target instanceof Element ? target.closest(CONTROLS) : null;
}

/** A control that was only redrawn still reads the same. @param {Element} control @param {Element | null} [meant] */
function isAnother(control, meant) {
  const [now, before] = [control, meant].map((it) => it?.ariaLabel ?? it?.textContent);
  return control !== meant && now !== before;
}

/**
 * Whether a press is the second half of a double tap on a control that has since gone. A board
 * may have taken its place, and on the daily one a stray move costs the only attempt.
 * @param {MouseEvent} press
 */
export function meantForGoneControl({ x, y, timeStamp }) {
  if (!last?.at || timeStamp - last.at > REACTION_MS) return false;
  return Math.hypot(x - last.x, y - last.y) < NEAR_PX && !last.control?.getClientRects().length;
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
