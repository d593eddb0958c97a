import { navigated } from "../lib/navigation.js";

/** Takes the tab's title, on every screen, until the signal aborts. @param {string} text @param {AbortSignal} signal */
export function showInTitle(text, signal) {
  let usual = "";
  function take() {
    if (document.title !== text) usual = document.title;
    document.title = text;
  }
  take();
  navigated.on(take, signal);
  signal.addEventListener("abort", () => {
    if (document.title === text) document.title = usual;
  });
}
