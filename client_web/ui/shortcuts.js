/** These repeat while held, and a slider has its own use for them. */
const MOVING_KEY = /^(Arrow|Page|Home$|End$)/;

/**
 * Runs a page-wide shortcut unless the key is meant for something else.
 * @param {Record<string, () => void>} shortcuts By key, with letters in lower case.
 * @param {AbortSignal} signal
 */
export function onKeys(shortcuts, signal) {
  /** @param {KeyboardEvent} event */
  function run(event) {
    const key = keyOf(event);
    if (!Object.hasOwn(shortcuts, key) || event.defaultPrevented) return;
    if (event.ctrlKey || event.metaKey || event.altKey || takenByControl(event)) return;
    event.preventDefault();
    if (!event.repeat || MOVING_KEY.test(key)) shortcuts[key]();
  }
  addEventListener("keydown", run, { signal });
}

/** Goes by the letter where it is Latin, and otherwise by the key's place. @param {KeyboardEvent} event */
function keyOf({ key = "", code = "" }) {
  const foreign = /[^\p{ASCII}\p{Script=Latin}]/u.test(key);
  if (foreign && code.startsWith("Key")) return code.slice(3).toLowerCase();
  return key.length === 1 ? key.toLowerCase() : key;
}

/** Whether the control that has the focus has its own use for a key. @param {KeyboardEvent} event */
export function takenByControl({ key, target }) {
  if (!(target instanceof Element)) return false;
  if (target.closest("dialog, select, textarea")) return true;
  if (target.matches("input[type=range]")) return MOVING_KEY.test(key);
  const activates = key === " " || key === "Enter";
  const owners = activates ? "a, button, summary, input" : "input:not([type=checkbox])";
  return target.closest(owners) !== null;
}
