import { h, setText } from "./dom.js";

const SHOWN_MS = 6000;

/** Quiet lines over the page. They take no clicks and move nothing. */
export const notices = h("div", { class: "notices", role: "status" });

/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/** Shows a line until its key is set to "". @param {string} key @param {string} text */
export function setNotice(key, text) {
  if (text) {
    const line = shown.get(key) ?? h("p");
    shown.set(key, line);
    // A phone has room for the last line only, so news goes last.
    if (line.textContent !== text && line !== notices.lastChild) notices.append(line);
    setText(line, text);
  } else {
    shown.get(key)?.remove();
    shown.delete(key);
  }
}

/** Shows a line for a few seconds, or until the signal aborts. @param {string} text @param {AbortSignal} [signal] */
export function notify(text, signal) {
  const remove = () => setNotice(text, "");
  setNotice(text, text);
  setTimeout(remove, SHOWN_MS);
  signal?.addEventListener("abort", remove);
}

/** Whether `notify` still shows this line. @param {string} text */
export function isShown(text) {
  return shown.has(text);
}

/** Shows a line that may hold controls, until the signal aborts. @param {HTMLElement} line @param {AbortSignal} signal */
export function showUntil(line, signal) {
  if (signal.aborted) return;
  notices.append(line);
  signal.addEventListener("abort", () => line.remove());
}
