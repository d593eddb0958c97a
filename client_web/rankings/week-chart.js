/** @import { CareerWeek } from "../protocol.js" */
import { t } from "../lib/words.js";
import { h, svg } from "../ui/dom.js";
import { utcDay } from "../ui/format.js";

/** @typedef {{name: string, value: (week: CareerWeek) => number | undefined}} Series */

const MOST_DOTS = 40;

/**
 * A line for each series, against time, so that a break shows as a gap between dots.
 * @param {CareerWeek[]} weeks At least two, the oldest first.
 * @param {Series[]} series @param {(value: number) => string} format
 */
export function weekChart(weeks, series, format) {
  const lines = series.map(({ name, value }) => ({
    name,
    points: weeks.flatMap((week) => {
      const known = value(week);
      return known === undefined ? [] : [{ day: week.monday, value: known }];
    }),
  }));
  const values = lines.flatMap(({ points }) => points.map(({ value }) => value));
  if (!values.length) return;
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const ends = [weeks[0].monday, weeks[weeks.length - 1].monday];
  const [first, last] = ends.map(Date.parse);
  // In percent, so that it fits any width with round dots and unscaled text.
  const x = (/** @type {string} */ day) =>
    `${2 + (96 * (Date.parse(day) - first)) / (last - first)}%`;
  const y = (/** @type {number} */ value) => `${6 + (88 * (high - value)) / (high - low || 1)}%`;

  const drawn = lines.map(({ name, points }, index) => {
    const segments = points.slice(1).map(({ day, value }, at) => {
      return svg("line", {
        x1: x(points[at].day),
        y1: y(points[at].value),
        x2: x(day),
        y2: y(value),
      });
    });
    const dots = points.map(({ day, value }) => {
      const tip = t("rankings.week_point", { name, value: format(value), date: utcDay(day) });
      const r = points.length > MOST_DOTS ? 2 : 4;
      return svg("circle", { cx: x(day), cy: y(value), r }, svg("title", {}, tip));
    });
    return svg("g", { "data-series": index }, ...segments, ...dots);
  });
  const levels = [high, (high + low) / 2, low];
  const rules = levels.map((at) =>
    svg("line", { class: "rule", x1: 0, x2: "100%", y1: y(at), y2: y(at) }),
  );
  const label = t("rankings.week_chart_label", { low: format(low), high: format(high) });
  /** @param {string[]} texts */
  const axis = (texts) =>
    h(
      "div",
      { "aria-hidden": "true" },
      texts.map((text) => h("span", {}, text)),
    );
  return h(
    "figure",
    { class: "week-chart note" },
    h(
      "figcaption",
      {},
      series.map(({ name }, index) => h("span", { "data-series": index }, name)),
    ),
    axis(levels.map(format)),
    svg("svg", { role: "img", "aria-label": label }, ...rules, ...drawn),
    axis(ends.map((day) => utcDay(day))),
  );
}
