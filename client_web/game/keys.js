import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { table } from "../ui/widgets.js";

/** @type {[keys: string[], effect: string][]} */
const KEYS = [
  [["←", "↑", "↓", "→"], "Move the cursor"],
  [["Home", "End", "PgUp", "PgDn"], "Jump to an edge"],
  [["Space", "Enter"], "Reveal, or chord on a number"],
  [["F"], "Place or remove a flag"],
  [["F2"], "New game"],
  [["H"], "Hint, a step further each time"],
  [["O"], "Show or hide the odds"],
  [["K", "J", "L"], "In a replay: play or pause, step back, step on"],
  [["N"], "Read out the neighbours"],
  [["T"], "Read out the time and the mines left"],
  [["+", "−"], "Zoom"],
  [["?"], "List the keys"],
];

export function keysTable() {
  return table(
    "Keys",
    [
      { title: "Key", cell: ([keys]) => keys.map((key) => h("kbd", {}, key)) },
      { title: "What it does", cell: ([, effect]) => effect },
    ],
    KEYS,
  );
}

export function showKeys() {
  openDialog("Keys", keysTable());
}
