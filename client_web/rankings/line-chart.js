import { h, svg } from "../ui/dom.js";

/**
 * The frame of a chart of evenly spaced values. Positions are in percent, so that it fits any
 * width with round dots and unscaled text.
 * @param {number[]} values At least two.
 * @param {{label: string, caption: string, format: (value: number) => string}} words
 * @param {(x: (at: number) => string, y: (value: number) => string) => Node[]} draw
 */
export function lineChart(values, { label, caption, format }, draw) {
  const [high, low] = [Math.max(...values), Math.min(...values)];
  const shapes = draw(
    (at) => `${2 + (96 * at) / (values.length - 1)}%`,
    (value) => `${8 + (84 * (high - value)) / (high - low || 1)}%`,
  );
  const scale = [high, low].map((value) => h("span", {}, format(value)));
  return h(
    "figure",
    { class: "chart note" },
    h("div", { "aria-hidden": "true" }, scale),
    svg("svg", { role: "img", "aria-label": label }, ...shapes),
    h("figcaption", {}, caption),
  );
}
