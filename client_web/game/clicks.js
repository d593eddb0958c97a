/** @import { Move, Replay } from "../protocol.js" */

/** @typedef {typeof NO_CLICKS} Clicks A wasted click is also one of the other three. */

export const NO_CLICKS = { left: 0, right: 0, chord: 0, wasted: 0 };

const KINDS = /** @type {const} */ ({
  reveal: "left",
  flag: "right",
  unflag: "right",
  chord: "chord",
});

/** @param {Clicks} clicks @param {Move["action"]} action @param {boolean} changed */
export function countClick(clicks, action, changed) {
  const kind = KINDS[action];
  return { ...clicks, [kind]: clicks[kind] + 1, wasted: clicks.wasted + Number(!changed) };
}

/** @param {Replay} replay */
export function clicksOf({ moves, frames }) {
  return moves.reduce(
    (clicks, [, action], move) => countClick(clicks, action, frames[move].length > 0),
    NO_CLICKS,
  );
}
