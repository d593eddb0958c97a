/** Back returns to where a screen was scrolled. The browser does that only for the window. */

/** Before leaving by a link. */
export function rememberPlace() {
  history.replaceState({ scrollTop: document.querySelector("main")?.scrollTop }, "");
}

/** Waits for the screen to grow long enough, unless the visitor acts first. @param {HTMLElement} root @param {AbortSignal} signal */
export function restorePlace(root, signal) {
  const scrollTop = history.state?.scrollTop;
  if (!scrollTop) return;
  const growth = new MutationObserver(() => {
    root.scrollTop = scrollTop;
    if (root.scrollTop >= scrollTop - 1) growth.disconnect();
  });
  growth.observe(root, { childList: true, subtree: true });
  for (const input of ["pointerdown", "wheel", "keydown"]) {
    root.addEventListener(input, () => growth.disconnect(), { passive: true });
  }
  signal.addEventListener("abort", () => growth.disconnect());
}
