/** Who looks how. A player's face is four digits, each of which chooses one part. */

/** @import { Look } from "./portrait.js" */
/** @typedef {{name: string, id?: string, player?: string, bot?: boolean, face?: string | null, ladder_bot?: string}} Named */

export const PARTS = /** @type {const} */ ([
  [45, 22, 355, 320, 275, 230, 200, 170, 130, 80],
  [0.15, 0.55, 1],
  [undefined, "drop", "dome", "lid", "cog", "flame", "propeller", "star", "crown"],
  [undefined, "freckles", "raised", "stern", "moustache", "whiskers"],
]);

/** The ladder's bots, by id. @type {Record<string, Look | undefined>} */
export const BOT_LOOKS = {
  puddle: { hue: 190, roundness: 1, hat: "drop", feature: "raised" },
  thimble: { hue: 330, roundness: 0.8, hat: "dome", feature: "freckles" },
  teapot: { hue: 135, roundness: 0.9, hat: "lid", feature: "moustache" },
  sprocket: { hue: 25, roundness: 0.1, hat: "cog" },
  lantern: { hue: 50, roundness: 0.4, hat: "flame", feature: "whiskers" },
  turbine: { hue: 220, roundness: 0.6, hat: "propeller", feature: "stern" },
  meteor: { hue: 80, roundness: 1, hat: "star", feature: "stern" },
  quasar: { hue: 280, roundness: 0.3, hat: "crown", feature: "stern" },
};

/** The face that a player chose, or else one that follows from their id. @param {Named} who */
export function faceOf({ face, id, player = id ?? "" }) {
  let hash = 0;
  for (const letter of player) hash = (hash * 131 + letter.charCodeAt(0)) % 1_000_003;
  const digits = PARTS.map(({ length }) => {
    const digit = hash % length;
    hash = Math.floor(hash / length);
    return digit;
  });
  return face ?? digits.join("");
}

/** @param {Named} who @returns {Look} */
export function lookOf(who) {
  const bot = who.ladder_bot ?? (who.bot ? who.name.toLowerCase() : "");
  const ofLadder = Object.hasOwn(BOT_LOOKS, bot) && BOT_LOOKS[bot];
  if (ofLadder) return ofLadder;
  const [hue, roundness, hat, feature] = [...faceOf(who)].map(Number);
  return {
    hue: PARTS[0][hue],
    roundness: PARTS[1][roundness],
    hat: PARTS[2][hat],
    feature: PARTS[3][feature],
  };
}
