/** Hides all that surrounds the screen, for a stream's overlay. @param {AbortSignal} signal */
export function showBare(signal) {
  const { classList } = document.documentElement;
  classList.add("overlay");
  signal.addEventListener("abort", () => classList.remove("overlay"));
}
