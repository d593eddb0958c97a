/** @import { Controls } from "./controls.js" */
import { meantForGoneControl } from "../ui/presses.js";

const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];
const BOTH_HELD = 0b11;

/**
 * Mouse events, because pointer events do not report a second button going down.
 * @param {Controls} controls @param {AbortSignal} signal
 */
export function listenToMouse(controls, signal) {
  const { board, stage, handlers } = controls;
  /**
   * What the next release does. A right press on an open cell may be half of a chord, so it only
   * counts as a wasted click once it is released alone.
   * @type {"click" | "chord" | "waste" | "restart" | undefined}
   */
  let armed;

  /** @param {MouseEvent} event */
  function press(event) {
    const index = board.indexOf(event.target);
    if (index === undefined || event.button > RIGHT) return;
    event.preventDefault();
    if (controls.closeMenu() || (event.detail > 1 && meantForGoneControl(event))) return;
    const { swapButtons, middleRestarts } = controls.options;
    const flagButton = swapButtons ? LEFT : RIGHT;
    if (event.button === MIDDLE) {
      armed = middleRestarts && handlers.restarter() ? "restart" : "chord";
    } else if ((event.buttons & BOTH_HELD) === BOTH_HELD) {
      armed = "chord";
    } else if (event.shiftKey && (event.button === LEFT || swapButtons)) {
      armed = "chord";
    } else if (event.button === flagButton || modified(event)) {
      armed = board.isOpen(index) ? "waste" : undefined;
      if (!armed) controls.flag(index);
    } else {
      armed = "click";
    }
    slide(event);
  }

  /** @param {MouseEvent} event */
  function slide(event) {
    if (armed !== "click" && armed !== "chord") return;
    const index = board.indexOf(event.target);
    const onNumber = index !== undefined && board.isOpen(index) && controls.options.leftChords;
    controls.hold(index, armed === "chord" || onNumber);
  }

  /** @param {MouseEvent} event */
  function release(event) {
    if (event.button > RIGHT || !armed) return;
    const [gesture, index] = [armed, board.indexOf(event.target)];
    cancel();
    if (index === undefined) return;
    if (gesture === "restart") handlers.restarter()?.();
    else if (gesture === "chord" || (gesture === "click" && event.shiftKey)) controls.chord(index);
    else if (gesture === "click" && !modified(event)) controls.click(index);
    else if (gesture === "waste" && board.isOpen(index)) controls.flag(index);
  }

  function cancel() {
    armed = undefined;
    controls.hold();
  }

  board.element.addEventListener("mousedown", press, { signal });
  addEventListener("mouseover", slide, { signal });
  addEventListener("mouseup", release, { signal });
  addEventListener("blur", cancel, { signal });
  // The whole stage, so that a flag that just misses the edge opens no menu.
  stage.element.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** On a trackpad, each of these keys stands in for the right button. @param {MouseEvent} event */
function modified({ ctrlKey, altKey, metaKey }) {
  return ctrlKey || altKey || metaKey;
}
