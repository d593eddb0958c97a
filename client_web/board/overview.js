/** @import { Board } from "./board.js" */
/** @import { Stage } from "./stage.js" */
import { h } from "../ui/dom.js";

/** The map is redrawn after a move has been painted, never with it. */
const REDRAW_MS = 150;

/**
 * A map of a board that is larger than its stage, with a frame round the part in view.
 * @param {Board} board @param {Stage} stage @param {AbortSignal} signal
 */
export function overview(board, stage, signal) {
  const [canvas, inView] = [h("canvas"), h("i")];
  const element = h("span", { class: "overview", hidden: true }, canvas, inView);
  let timer = 0;

  function redrawSoon() {
    if (!element.hidden && !timer) timer = setTimeout(draw, REDRAW_MS);
  }

  /** One pixel for each cell. Covered cells are left clear. */
  function draw() {
    timer = 0;
    const sides = [board.width, board.height];
    [canvas.width, canvas.height] = board.turned ? sides.reverse() : sides;
    const context = canvas.getContext("2d");
    if (!context) return;
    for (const [index, character] of board.characters.entries()) {
      if (character === "#") continue;
      const [x, y] = board.turned ? board.point(index).reverse() : board.point(index);
      context.fillStyle = board.isOpen(index)
        ? "#fbf7ec"
        : character === "F"
          ? "#ffc93f"
          : "#e23d1e";
      context.fillRect(x, y, 1, 1);
    }
  }

  function frame() {
    const [view, whole] = [stage.element, board.element].map((it) => it.getBoundingClientRect());
    const top = (view.top - whole.top) / whole.height;
    const right = (whole.right - view.right) / whole.width;
    const bottom = (whole.bottom - view.bottom) / whole.height;
    const left = (view.left - whole.left) / whole.width;
    const insets = [top, right, bottom, left].map((share) => `${Math.max(0, share) * 100}%`);
    inView.style.inset = insets.join(" ");
    element.style.setProperty("--shape", `${whole.width / whole.height}`);
  }

  stage.scaled.on(() => {
    element.hidden = stage.showsWhole;
    if (!element.hidden) frame();
    redrawSoon();
  }, signal);
  stage.element.addEventListener("scroll", frame);
  board.changed.on(redrawSoon, signal);
  return element;
}
