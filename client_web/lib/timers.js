/** Calls `tick` at intervals until the signal aborts. @param {number} ms @param {() => unknown} tick @param {AbortSignal} signal */
export function every(ms, tick, signal) {
  if (signal.aborted) return;
  const timer = setInterval(tick, ms);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** @param {number} ms @returns {Promise<undefined>} */
export function sleep(ms) {
  return new Promise((resume) => setTimeout(resume, ms));
}
