/** The ladder's bots, by id. @type {Record<string, import("../ui/portrait.js").Look | undefined>} */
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
