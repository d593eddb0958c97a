/** @import { Controls } from "./controls.js" */

const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];
const BOTH_HELD = 0b11;

/**
 * Mouse events, because pointer events do not report a second button going down.
 * @param {Controls} controls @param {AbortSignal} signal
 */
export function listenToMouse(controls, signal) {
  const { board } = controls;
  /**
   * What the next release does. A right press on an open cell may be half of a chord, so it only
   * counts as a wasted click once it is released alone.
   * @type {"tap" | "chord" | "waste" | undefined}
   */
  let armed;

  /** @param {MouseEvent} event */
  function press(event) {
    const index = board.indexAt(event);
    if (index === undefined) return;
    event.preventDefault();
    if (event.button === MIDDLE || (event.buttons & BOTH_HELD) === BOTH_HELD) {
      armed = "chord";
    } else if (event.button === RIGHT || (event.button === LEFT && event.ctrlKey)) {
      armed = board.isOpen(index) ? "waste" : undefined;
      if (!armed) controls.flag(index);
    } else if (event.button === LEFT) {
      armed = "tap";
    }
    slide(event);
  }

  /** @param {MouseEvent} event */
  function slide(event) {
    if (armed === "tap" || armed === "chord")
      controls.hold(board.indexAt(event), armed === "chord");
  }

  /** @param {MouseEvent} event */
  function release(event) {
    if (event.button > RIGHT) return;
    const [gesture, index] = [armed, board.indexAt(event)];
    cancel();
    if (index === undefined) return;
    if (gesture === "tap") controls.tap(index);
    else if (gesture === "chord") controls.chord(index);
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
  controls.stage.element.addEventListener("contextmenu", (event) => event.preventDefault());
}
