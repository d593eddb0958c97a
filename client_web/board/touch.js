/** @import { Controls } from "./controls.js" */
import { longPressMs } from "../lib/settings.js";
import { h } from "../ui/dom.js";

/** How far a finger may wander and still be tapping. */
const SLOP_PX = 10;

/**
 * Taps, long-presses, pans and pinches. Long-press runs on a timer, because only some browsers
 * fire `contextmenu` for it.
 * @param {Controls} controls @param {AbortSignal} signal
 */
export function listenToTouch(controls, signal) {
  const { board, stage } = controls;
  /** @type {Map<number, {x: number, y: number}>} */
  const fingers = new Map();
  /** The one finger that may yet make a move. @type {{index: number, timer: number} | undefined} */
  let press;
  const ring = h("div", { class: "hold-ring" });

  /** @param {PointerEvent} event */
  function down(event) {
    if (event.pointerType === "mouse") return;
    event.preventDefault(); // Or the browser would follow up with mouse events.
    endPress();
    if (event.isPrimary) fingers.clear();
    fingers.set(event.pointerId, { x: event.x, y: event.y });
    const index = board.indexAt(event);
    if (fingers.size === 1 && index !== undefined) beginPress(index);
  }

  /** @param {number} index */
  function beginPress(index) {
    press = { index, timer: 0 };
    if (!controls.handlers.enabled()) return;
    const { x, y, width, height } = board.cells[index].getBoundingClientRect();
    controls.hold(index);
    if (board.isOpen(index)) return;
    const delayMs = longPressMs();
    press.timer = setTimeout(() => longPress(index), delayMs);
    ring.style.translate = `${x + width / 2}px ${y + height / 2}px`;
    ring.style.animationDuration = `${delayMs}ms`;
    document.body.append(ring);
  }

  /** @param {number} index */
  function longPress(index) {
    endPress();
    // In Flag mode too: a long-press never digs.
    controls.flag(index);
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(20);
  }

  function endPress() {
    clearTimeout(press?.timer);
    press = undefined;
    ring.remove();
    controls.hold();
  }

  /** @param {PointerEvent} event */
  function move(event) {
    const from = fingers.get(event.pointerId);
    if (!from) return;
    const to = { x: event.x, y: event.y };
    if (press && distance(from, to) < SLOP_PX) return;
    endPress();
    const other = [...fingers.values()].find((finger) => finger !== from);
    fingers.set(event.pointerId, to);
    if (other) stage.zoomBy(distance(to, other) / (distance(from, other) || 1), other);
    else stage.pan(to.x - from.x, to.y - from.y);
  }

  /** @param {PointerEvent} event */
  function up(event) {
    if (!fingers.delete(event.pointerId)) return;
    const index = press?.index;
    endPress();
    if (index !== undefined && event.type === "pointerup") controls.tap(index);
  }

  stage.element.addEventListener("pointerdown", down, { signal });
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", up, { signal });
  addEventListener("pointercancel", up, { signal });
  signal.addEventListener("abort", endPress);
}

/** @param {{x: number, y: number}} a @param {{x: number, y: number}} b */
function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
