/** @import { PastGame } from "../protocol.js" */

import { t } from "../lib/words.js";
import { h, svg } from "../ui/dom.js";
import { date, seconds, secondsWithUnit } from "../ui/format.js";

/** Each win as a dot, and the best so far as a line. @param {PastGame[]} wins At least two, the oldest first. */
export function progressChart(wins) {
  const times = wins.map(({ time_ms }) => time_ms);
  const [fastest, slowest] = [Math.min(...times), Math.max(...times)];
  // In percent, so that it fits any width with round dots and unscaled text.
  const x = (/** @type {number} */ at) => `${2 + (96 * at) / (wins.length - 1)}%`;
  const y = (/** @type {number} */ ms) =>
    `${8 + (84 * (slowest - ms)) / (slowest - fastest || 1)}%`;

  const bests = times.map((_, at) => Math.min(...times.slice(0, at + 1)));
  const line = bests
    .slice(1)
    .map((ms, at) => svg("line", { x1: x(at), y1: y(bests[at]), x2: x(at + 1), y2: y(ms) }));
  const dots = wins.map(({ time_ms, ended_at }, at) => {
    const tip = svg(
      "title",
      {},
      t("rankings.chart_point", { seconds: seconds(time_ms), date: date(ended_at) }),
    );
    return svg("circle", { cx: x(at), cy: y(time_ms), r: 4 }, tip);
  });
  const caption = t("rankings.chart_caption", {
    count: wins.length,
    from: date(wins[0].ended_at),
    to: date(wins[wins.length - 1].ended_at),
  });
  const label = t("rankings.chart_label", { first: seconds(times[0]), best: seconds(fastest) });
  const scale = [slowest, fastest].map((ms) => h("span", {}, secondsWithUnit(ms)));
  return h(
    "figure",
    { class: "chart note" },
    h("div", { "aria-hidden": "true" }, scale),
    svg("svg", { role: "img", "aria-label": label }, ...line, ...dots),
    h("figcaption", {}, caption),
  );
}
