import { svg } from "./dom.js";

const EYES = "M8.5 9v1M15.5 9v1";
const SMILE = "M7 14.5c2 3.5 8 3.5 10 0";
const MOODS = {
  calm: EYES + SMILE,
  tense: `${EYES}M12 14a2 2.2 0 100 4.4 2 2.2 0 000-4.4z`,
  won: `M2.5 10l2.5-2h14l2.5 2M6 9h4.5l-.7 2h-3zM13.5 9H18l-.8 2h-3zM7 10h2.5M14.5 10H17${SMILE}`,
  lost: "M7 7.5l3 3m0-3l-3 3M14 7.5l3 3m0-3l-3 3M7.5 17.5c2-3.5 7-3.5 9 0",
};

/**
 * A tile with a flag in its head, which Classic draws as the old smiley.
 * @param {keyof typeof MOODS} [mood] Without one it holds them all, and the styles show the one that fits the game.
 */
export function face(mood) {
  const moods = Object.entries(MOODS)
    .filter(([name]) => !mood || name === mood)
    .map(([name, d]) => svg("path", { class: mood ? "only" : name, d }));
  return svg(
    "svg",
    { class: "face", viewBox: "-4 -7 32 32", "aria-hidden": "true" },
    svg("polygon", { class: "crest", points: "10,2 10,-5.5 17,-3 10,-1" }),
    svg("rect", { class: "head", x: 1, y: 1, width: 22, height: 22, rx: 11 }),
    ...moods,
  );
}
