/** @import { PastGame } from "../protocol.js" */
import { t } from "../lib/words.js";
import { svg } from "../ui/dom.js";
import { date, seconds, secondsWithUnit } from "../ui/format.js";
import { lineChart } from "./line-chart.js";

/** Each win as a dot, and the best so far as a line. @param {PastGame[]} wins At least two, the oldest first. */
export function progressChart(wins) {
  const times = wins.map(({ time_ms }) => time_ms);
  const bests = times.map((_, at) => Math.min(...times.slice(0, at + 1)));
  const days = wins.map(({ ended_at }) => date(ended_at));
  const last = wins.length - 1;
  const caption = t("rankings.chart_caption", {
    count: wins.length,
    from: days[0],
    to: days[last],
  });
  const label = t("rankings.chart_label", { first: seconds(times[0]), best: seconds(bests[last]) });
  return lineChart(times, { label, caption, format: secondsWithUnit }, (x, y) => [
    ...bests
      .slice(1)
      .map((ms, at) => svg("line", { x1: x(at), y1: y(bests[at]), x2: x(at + 1), y2: y(ms) })),
    ...times.map((ms, at) => {
      const tip = t("rankings.chart_point", { seconds: seconds(ms), date: days[at] });
      return svg("circle", { cx: x(at), cy: y(ms), r: 4 }, svg("title", {}, tip));
    }),
  ]);
}
