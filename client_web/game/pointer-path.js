/** @typedef {{ms: number, x: number, y: number, buttons: number}} Sample In sixteenths of a cell. */
/** @typedef {[number, number, number, number]} Step A sample, as its differences from the last. */

export const UNITS = 16;
export const HELD = 0b111;
export const TOUCH = 8;

/** Across a longer gap the pointer rested, and then moved. */
const LONGEST_GLIDE_MS = 80;
const FINGERPRINT_MS = 250;

/** @param {Sample[]} path @returns {Step[]} */
export function stepsOf(path) {
  return path.map(({ ms, x, y, buttons }, index) => {
    const last = path[index - 1] ?? { ms: 0, x: 0, y: 0 };
    return [ms - last.ms, x - last.x, y - last.y, buttons];
  });
}

/** @param {Step[]} steps @returns {Sample[]} */
export function samplesOf(steps) {
  let [ms, x, y] = [0, 0, 0];
  return steps.map(([waited, across, down, buttons]) => {
    [ms, x, y] = [ms + waited, x + across, y + down];
    return { ms, x, y, buttons };
  });
}

/** How many samples had been taken by a time. @param {Sample[]} path @param {number} ms */
export function takenBy(path, ms) {
  let [low, high] = [0, path.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (path[middle].ms <= ms) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Where the pointer was at a time, if anywhere. @param {Sample[]} path @param {number} ms */
export function pointerAt(path, ms) {
  const taken = takenBy(path, ms);
  const [from, to] = [path[taken - 1], path[taken]];
  if (!from) return undefined;
  if (from.buttons & TOUCH) {
    return from.buttons & HELD || ms - from.ms < FINGERPRINT_MS ? from : undefined;
  }
  if (!to || to.buttons & TOUCH) return from;
  const share = Math.max(0, 1 - (to.ms - ms) / Math.min(to.ms - from.ms, LONGEST_GLIDE_MS));
  return { ...from, x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** @param {Sample[]} path */
export function lengthInCells(path) {
  const steps = stepsOf(path).slice(1);
  return steps.reduce((sum, [, across, down]) => sum + Math.hypot(across, down), 0) / UNITS;
}
