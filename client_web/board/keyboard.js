/** @import { Controls } from "./controls.js" */
import { describeNeighbours } from "./words.js";

/** Across and down the screen. @type {Record<string, [number, number]>} */
const STEPS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-100, 0],
  End: [100, 0],
  PageUp: [0, -100],
  PageDown: [0, 100],
};

/**
 * Runs a page-wide shortcut unless the key is meant for something else.
 * @param {Record<string, () => void>} shortcuts By key, with letters in lower case.
 * @param {AbortSignal} signal
 */
export function onKeys(shortcuts, signal) {
  /** @param {KeyboardEvent} event */
  function run(event) {
    const { key = "", target } = event;
    const shortcut = shortcuts[key.length === 1 ? key.toLowerCase() : key];
    if (!shortcut || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey)
      return;
    const activates = key === " " || key === "Enter";
    const owners = activates ? "a, button, summary, input" : "input:not([type=checkbox])";
    if (target instanceof Element && target.closest(`dialog, select, textarea, ${owners}`)) return;
    event.preventDefault();
    if (!event.repeat || key in STEPS) shortcut();
  }
  addEventListener("keydown", run, { signal });
}

/** The board's keys work without its having the focus. @param {Controls} controls @param {AbortSignal} signal */
export function listenToKeyboard(controls, signal) {
  const { board, stage, handlers } = controls;

  /** @param {number} across @param {number} down */
  function step(across, down) {
    const [x, y] = board.point(board.cursor);
    const [dx, dy] = stage.turned ? [down, across] : [across, down];
    const column = Math.max(0, Math.min(board.width - 1, x + dx));
    const row = Math.max(0, Math.min(board.height - 1, y + dy));
    board.moveCursor(board.index(column, row));
    board.cells[board.cursor].scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  const steps = Object.entries(STEPS).map(([key, by]) => [key, () => board.width && step(...by)]);
  const dig = () => controls.dig(board.cursor);
  const shortcuts = {
    ...Object.fromEntries(steps),
    " ": dig,
    Enter: dig,
    f: () => controls.flag(board.cursor),
    n: () => handlers.say(describeNeighbours(board, board.cursor, stage.turned)),
    "+": () => stage.zoomBy(1.25),
    "=": () => stage.zoomBy(1.25),
    "-": () => stage.zoomBy(0.8),
  };
  onKeys(shortcuts, signal);

  // The cursor shows only to those who use it.
  /** @param {KeyboardEvent} event */
  const showCursor = ({ key }) => {
    if (key in shortcuts || key === "Tab") board.element.classList.add("keyed");
  };
  addEventListener("keydown", showCursor, { signal });
  addEventListener("pointerdown", () => board.element.classList.toggle("keyed", false), { signal });
}
