/** @import { Controls } from "./controls.js" */
import { longPressMs } from "../lib/settings.js";
import { h } from "../ui/dom.js";
import { meantForGoneControl } from "../ui/presses.js";
import { Glide } from "./glide.js";

/** How far a finger may wander and still be tapping. */
const SLOP_PX = 10;
/** A pen's barrel button and its eraser, in `PointerEvent.buttons`. */
const PEN_FLAG_BUTTONS = 2 | 32;

/**
 * @typedef {object} Press The one finger that may yet make a move.
 * @property {number} index
 * @property {number} longAt When it becomes a long-press, by the events' clock.
 * @property {number} timer
 * @property {boolean} [long] The player has been shown that it is a long-press.
 * @property {boolean} [menu] The browser takes it for a long-press.
 */

/**
 * Taps, long-presses, pans and pinches, by finger or pen. A finger's move is made only when it
 * lifts, because until then it may still become a pan or a pinch. Long-press runs on a timer,
 * because only some browsers fire `contextmenu` for it.
 * @param {Controls} controls @param {AbortSignal} signal
 */
export function listenToTouch(controls, signal) {
  const { board, stage } = controls;
  /** The fingers that came down on the stage. @type {Map<number, {x: number, y: number}>} */
  const fingers = new Map();
  /** @type {Press | undefined} */
  let press;
  /** Whether the latest gesture has touched the stage. */
  let onStage = false;
  const ring = h("div", { class: "hold-ring" });
  const glide = new Glide(stage);

  /** @param {PointerEvent} event */
  function down(event) {
    const gliding = glide.stop();
    if (event.pointerType === "mouse") return;
    endPress();
    if (event.isPrimary) {
      fingers.clear();
      onStage = false;
    }
    // Not `event.target`: Chromium moves that to any focusable element within the finger's radius.
    const touched = document.elementFromPoint(event.x, event.y);
    if (!stage.element.contains(touched)) return;
    onStage = true;
    event.preventDefault(); // Or the browser would follow up with mouse events.
    fingers.set(event.pointerId, { x: event.x, y: event.y });
    const index = board.indexOf(touched);
    if (controls.closeMenu() || !event.isPrimary || index === undefined) return;
    if (gliding || meantForGoneControl(event) || !controls.handlers.enabled()) return;
    if (event.buttons & PEN_FLAG_BUTTONS) controls.flag(index);
    else beginPress(index, event.timeStamp);
  }

  /** @param {number} index @param {number} now */
  function beginPress(index, now) {
    const delayMs = longPressMs();
    press = { index, longAt: now + delayMs, timer: 0 };
    const { x, y, width, height } = board.cells[index].getBoundingClientRect();
    controls.hold(index);
    press.timer = setTimeout(showLong, delayMs, press);
    if (!flaggable(index)) return;
    ring.style.translate = `${x + width / 2}px ${y + height / 2}px`;
    ring.style.animationDuration = `${delayMs}ms`;
    document.body.append(ring);
  }

  /** @param {number} index */
  function flaggable(index) {
    return !board.isOpen(index) && controls.canFlag(index);
  }

  /** Shows what lifting the finger will now do: toggle a flag, or nothing. @param {Press} held */
  function showLong(held) {
    held.long = true;
    controls.hold();
    if (!flaggable(held.index)) return;
    board.cells[held.index].classList.add("flagging");
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(20);
  }

  function endPress() {
    if (!press) return;
    clearTimeout(press.timer);
    board.cells[press.index]?.classList.remove("flagging");
    press = undefined;
    ring.remove();
    controls.hold();
  }

  /** @param {PointerEvent} event */
  function move(event) {
    const from = fingers.get(event.pointerId);
    if (!from) return;
    const to = { x: event.x, y: event.y };
    if (press && distance(from, to) < SLOP_PX) {
      // A button that is pressed after the tip has landed comes as a move.
      if (event.buttons & PEN_FLAG_BUTTONS) finish(press, true);
      return;
    }
    endPress();
    const other = [...fingers.values()].find((finger) => finger !== from);
    fingers.set(event.pointerId, to);
    if (other) return stage.zoomBy(distance(to, other) / (distance(from, other) || 1), other);
    stage.pan(to.x - from.x, to.y - from.y);
    // A board with nowhere to go passes the swipe on, as to the review under a replay.
    const { scrollHeight, clientHeight } = stage.element;
    if (scrollHeight <= clientHeight && !controls.handlers.enabled()) {
      stage.element.closest("main")?.scrollBy(0, from.y - to.y);
    }
    glide.follow(event);
  }

  /** @param {PointerEvent} event */
  function up(event) {
    if (!fingers.delete(event.pointerId)) return;
    if (!press) return glide.release(event);
    // On a busy page the timer can be late, and a long-press must not become a reveal.
    if (event.type === "pointerup") finish(press, press.long || event.timeStamp >= press.longAt);
    // A browser may cancel the touch after its `contextmenu`, and never report the lift.
    else if (press.menu) finish(press, true);
    else endPress();
  }

  /** A long-press never reveals or chords, in Flag mode either. @param {Press} held @param {boolean} long */
  function finish({ index }, long) {
    endPress();
    if (!long) controls.tap(index);
    else if (!board.isOpen(index)) controls.flag(index);
  }

  /** Keeps the browser from making anything else of the gesture. @param {TouchEvent} event */
  function claim(event) {
    if (onStage && event.cancelable) event.preventDefault();
  }

  // On the window, because a second finger makes a pinch wherever it lands.
  addEventListener("pointerdown", down, { signal });
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", up, { signal });
  addEventListener("pointercancel", up, { signal });
  addEventListener("contextmenu", () => press && Object.assign(press, { menu: true }), { signal });
  // Or Chromium takes a quick pan for a fling, and swallows the next tap, even on Flag mode.
  stage.element.addEventListener("touchstart", claim, { signal, passive: false });
  // iOS 26 sends mouse events although `pointerdown` was cancelled (WebKit bug 313688). This also
  // stops the click that a touch at the board's edge would make on a button beside it.
  addEventListener("touchend", claim, { signal });
  board.element.addEventListener("reshape", endPress);
  signal.addEventListener("abort", endPress);
}

/** @param {{x: number, y: number}} a @param {{x: number, y: number}} b */
function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
