/** The mascot as a character of its own. */
import { svg } from "./dom.js";
import { face } from "./face.js";
import { lookOf } from "./looks.js";

/** Shapes on the face's grid, in place of its flag. */
const HATS = {
  drop: "M12-6.5c2 3 3.5 4.3 3.5 6a3.5 3.2 0 01-7 0c0-1.7 1.5-3 3.5-6z",
  dome: "M5.5 2.5l1.5-6q5-4 10 0l1.5 6z",
  lid: "M3 2.5q2-4.5 7.3-4.7a2.3 2.3 0 113.4 0q5.3.2 7.3 4.7z",
  cog: "M3.5 2.5v-5h3.5v2.5h3.2v-4h3.6v4h3.2v-2.5h3.5v5z",
  flame: "M12 2c-6 0-5-4.5-3-6 0 1.5.8 2 1.5 2-.5-2 .5-3.5 2.5-4.5 0 3 6 8.5-1 8.5z",
  propeller: "M11 2v-4.3q-9 3-9-1.2t10-.3q10-3.9 10 .3t-9 1.2v4.3z",
  star: "M12-6.5l1.5 3.2 3.5.4-2.6 2.4.7 3.5-3.1-1.7-3.1 1.7.7-3.5-2.6-2.4 3.5-.4z",
  crown: "M4 2.5l-1.5-7.5 5.3 3.5 4.2-5 4.2 5 5.3-3.5-1.5 7.5z",
};

/** Lines on the face, which fit every mood. */
const FEATURES = {
  freckles: "M4.5 13h.01M6.3 12.5h.01M17.7 12.5h.01M19.5 13h.01",
  raised: "M6.5 5.8l3.5-1.3M17.5 5.8l-3.5-1.3",
  stern: "M6.5 4.5l3.8 1.5M17.5 4.5l-3.8 1.5",
  moustache: "M7 12q2.5 1.8 5 0 2.5 1.8 5 0",
  whiskers: "M-1 12l4.5 1M-1 16l4.5-.5M25 12l-4.5 1M25 16l-4.5-.5",
};

/**
 * @typedef {object} Look
 * @property {number} hue Of the head, in degrees. The hat takes another from it.
 * @property {number} roundness From 0 for a square to 1 for a disc.
 * @property {keyof typeof HATS} [hat] Without one it keeps the flag.
 * @property {keyof typeof FEATURES} [feature]
 */

/** @param {Look} look @param {Parameters<typeof face>[0]} [mood] */
export function portrait({ hue, roundness, hat, feature }, mood = "calm") {
  const picture = face(mood);
  picture.classList.add("portrait");
  const [crest, head] = /** @type {SVGElement[]} */ ([...picture.children]);
  Object.assign(head.style, { fill: `hsl(${hue} 80% 74%)`, stroke: `hsl(${hue} 50% 35%)` });
  head.style.setProperty("rx", `${2 + 9 * roundness}px`);
  if (feature) picture.append(svg("path", { class: "only", d: FEATURES[feature] }));
  if (hat) {
    const [fill, stroke] = [`hsl(${hue - 35} 85% 58%)`, `hsl(${hue - 35} 60% 28%)`];
    crest.remove();
    picture.append(svg("path", { class: "only", d: HATS[hat], fill, stroke, "stroke-width": 0.8 }));
  }
  return picture;
}

/** @param {import("./looks.js").Named} player @param {Parameters<typeof face>[0]} [mood] */
export function playerFace(player, mood) {
  return portrait(lookOf(player), mood);
}
