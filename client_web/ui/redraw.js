/** Drawing a live screen from a plain view of its state, so that only what differs is touched. */
import { h, setText } from "./dom.js";
import { KeyedList } from "./keyed-list.js";
import { oneAtATime } from "./presses.js";

/**
 * Calls `draw` when the view differs from the last. It should read nothing but the view.
 * @template View @param {(view: View) => unknown} draw @returns {(view: View) => void}
 */
export function whenChanged(draw) {
  /** @type {string | undefined} */
  let drawn;
  return (view) => {
    const text = JSON.stringify([view]);
    if (text === drawn) return;
    drawn = text;
    draw(view);
  };
}

/**
 * @typedef {object} Control A button, or with `href` a link.
 * @property {string} label
 * @property {(gone: AbortSignal) => unknown} [press] The signal aborts when the control goes, and
 *   so closes a question that it opened.
 * @property {string} [about] What a press acts on. If that changes, it is another control.
 * @property {string} [href]
 * @property {boolean} [newTab]
 * @property {"" | "primary" | "quiet"} [tone]
 * @property {boolean} [pressed] For a switch.
 */

/**
 * A row of controls. One that stays keeps its element and its focus, and does what was last shown.
 * @param {AbortSignal} signal
 */
export function controlRow(signal) {
  const element = h("div", { class: "cluster" });
  /** @param {Control} it */
  const identify = ({ label, about, href }) => JSON.stringify([label, about, href]);
  const list = new KeyedList(element, identify, control, signal);
  /** @param {(Control | false | undefined)[]} controls */
  function show(controls) {
    const present = controls.flatMap((it) => it || []);
    list.show(present, { reorder: true });
  }
  return { element, show };
}

/** @param {Control} latest @param {AbortSignal} gone */
function control(latest, gone) {
  const element = latest.href
    ? h("a", { href: latest.href })
    : h("button", { type: "button", onclick: oneAtATime(() => latest.press?.(gone)) });
  element.classList.add("button");
  setText(element, latest.label);
  /** @param {Control} now */
  function update(now) {
    latest = now;
    for (const tone of ["primary", "quiet"]) element.classList.toggle(tone, now.tone === tone);
    if (element instanceof HTMLAnchorElement) element.target = now.newTab ? "_blank" : "";
    element.ariaPressed = now.pressed === undefined ? null : `${now.pressed}`;
  }
  return { element, update };
}
