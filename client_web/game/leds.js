import { svg } from "../ui/dom.js";

const [DIGIT_WIDTH, GAP] = [12, 3.5];
const ACROSS = "l1.3-1.3h6l1.3 1.3-1.3 1.3h-6z";
const DOWN = "l1.3 1.3v6.3l-1.3 1.3-1.3-1.3v-6.3z";
/** Each of the seven bars as a path from a digit's top left, lettered clockwise from the top. @type {Record<string, string>} */
const BARS = {
  a: `m1.7 1.3${ACROSS}`,
  b: `m10.7 1.7${DOWN}`,
  c: `m10.7 11.4${DOWN}`,
  d: `m1.7 20.7${ACROSS}`,
  e: `m1.3 11.4${DOWN}`,
  f: `m1.3 1.7${DOWN}`,
  g: `m1.7 11${ACROSS}`,
};
/** @type {Record<string, string>} */
const LIT = {
  0: "abcdef",
  1: "bc",
  2: "abdeg",
  3: "abcdg",
  4: "bcfg",
  5: "acdfg",
  6: "acdefg",
  7: "abc",
  8: "abcdefg",
  9: "abcdfg",
  "-": "g",
};

/** A seven-segment display, for the Classic theme. It only decorates: the figure is beside it as text. */
export class Leds {
  #unlit = svg("path", { class: "unlit" });
  #lit = svg("path", {});
  #shown = "";
  element = svg("svg", { class: "leds", "aria-hidden": "true" }, this.#unlit, this.#lit);

  /** At least three places before the point, and more if the figure needs them. @param {number} value */
  show(value, decimals = 0) {
    const sign = value < 0 ? "-" : "";
    const places = 3 - sign.length + (decimals && decimals + 1);
    const text = sign + Math.abs(value).toFixed(decimals).padStart(places, "0");
    if (text === this.#shown) return;
    if (text.length !== this.#shown.length) {
      const { path, width } = draw(text.replace(/[^.]/g, "8"));
      this.#unlit.setAttribute("d", path);
      this.element.setAttribute("viewBox", `0 0 ${width} 22`);
    }
    this.#shown = text;
    this.#lit.setAttribute("d", draw(text).path);
  }
}

/** @param {string} text */
function draw(text) {
  let [path, left] = ["", 0];
  for (const character of text) {
    if (character === ".") path += `M${left} 19h3v3h-3z`;
    else for (const bar of LIT[character]) path += `M${left} 0${BARS[bar]}`;
    left += (character === "." ? 3 : DIGIT_WIDTH) + GAP;
  }
  return { path, width: left - GAP };
}
