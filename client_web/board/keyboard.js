/** @import { Controls } from "./controls.js" */
import { t } from "../lib/words.js";
import { onKeys, takenByControl } from "../ui/shortcuts.js";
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

/** The board's keys work without its having the focus. @param {Controls} controls @param {AbortSignal} signal */
export function listenToKeyboard(controls, signal) {
  const { board, stage, handlers } = controls;
  // The cursor shows only to those who use it: on the focused cell of a board with this class.
  const { classList } = board.element;

  /** Brings the cursor into view, and says whether it already was. */
  function showCursor() {
    const cell = board.cells[board.cursor];
    const drawn = classList.contains("keyed") && document.activeElement === cell;
    const before = cell.getBoundingClientRect();
    classList.add("keyed");
    board.moveCursor(board.cursor);
    cell.scrollIntoView({ block: "nearest", inline: "nearest" });
    const after = cell.getBoundingClientRect();
    return drawn && Math.hypot(after.x - before.x, after.y - before.y) < after.width / 2;
  }

  /** @param {number} across @param {number} down */
  function step(across, down) {
    const [x, y] = board.point(board.cursor);
    const [dx, dy] = board.turned ? [down, across] : [across, down];
    const column = Math.max(0, Math.min(board.width - 1, x + dx));
    const row = Math.max(0, Math.min(board.height - 1, y + dy));
    board.moveCursor(board.index(column, row));
    showCursor();
  }

  /** A cursor that could not be seen is shown, and makes no move. @param {"dig" | "flag"} gesture */
  function act(gesture) {
    if (!board.width) return;
    if (showCursor()) controls[gesture](board.cursor);
    else if (handlers.enabled()) {
      handlers.say(t("board.cursor_shown", { cell: board.cells[board.cursor].ariaLabel ?? "" }));
    }
  }

  function space() {
    const restart = controls.options.spaceRestarts && handlers.restarter();
    if (restart) restart();
    else act("dig");
  }

  /** @param {number} factor */
  function zoom(factor) {
    if (!board.width) return;
    stage.zoomBy(factor);
    if (classList.contains("keyed")) showCursor();
  }

  const steps = Object.entries(STEPS).map(([key, by]) => [key, () => board.width && step(...by)]);
  const shortcuts = {
    ...Object.fromEntries(steps),
    " ": space,
    Enter: () => act("dig"),
    f: () => act("flag"),
    n: () => board.width && handlers.say(describeNeighbours(board, board.cursor)),
    "+": () => zoom(1.25),
    "=": () => zoom(1.25),
    "-": () => zoom(0.8),
  };
  onKeys(shortcuts, signal);

  /** @param {KeyboardEvent} event */
  function noteKey(event) {
    if (event.key === "Tab") classList.add("keyed");
    // A button may hand the focus to the board, where the same key pressed twice must not move.
    else if ([" ", "Enter"].includes(event.key) && takenByControl(event)) classList.remove("keyed");
  }
  addEventListener("keydown", noteKey, { signal });
  addEventListener("pointerdown", () => classList.toggle("keyed", false), { signal });
}
