/** @import { Child } from "./dom.js" */
import { AbortSequence } from "../lib/abort-sequence.js";
import { refill } from "./dom.js";
import { failure } from "./states.js";

/**
 * Gives a function that fills the element with what it loads, unless a later call has begun.
 * @param {HTMLElement} element @param {AbortSignal} visit
 */
export function loader(element, visit) {
  const views = new AbortSequence(visit);
  return async (/** @type {(signal: AbortSignal) => Promise<Child[]>} */ load) => {
    const view = views.next();
    element.ariaBusy = "true";
    const content = await load(view).catch((error) => [failure(error)]);
    if (view.aborted) return;
    element.ariaBusy = null;
    refill(element, ...content);
  };
}
