/** @import { BestTime, Career, CareerWeek, LevelRecord } from "../protocol.js" */
/** @import { Column } from "../ui/widgets.js" */
import { flagsOf, sortOf } from "../game/levels.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { fill, h, stylesheet } from "../ui/dom.js";
import { date, decimal, seconds, secondsWithUnit, utcDay } from "../ui/format.js";
import { loader } from "../ui/loader.js";
import { empty, loading, playLink } from "../ui/states.js";
import { badge, card, table } from "../ui/widgets.js";
import { COLUMNS, replayLink } from "./columns.js";
import { weekChart } from "./week-chart.js";

stylesheet(import.meta.resolve("./career.css"));

/** @type {Column<CareerWeek>[]} */
const WEEKS = [
  { title: t("rankings.week_starting"), cell: (week) => utcDay(week.monday) },
  { title: t("rankings.wins"), class: "number", cell: (week) => week.wins },
  { title: t("rankings.best"), class: "number", cell: (week) => replayLink(week.best) },
  { title: t("rankings.median"), class: "number", cell: (week) => seconds(week.median_ms) },
  { ...COLUMNS.speed, cell: ({ bbbv_per_second: speed }) => speed && decimal(speed) },
];

/**
 * A level's weeks and records, which are asked for when they are first unfolded.
 * @param {string} player @param {LevelRecord} totals @param {boolean} open @param {AbortSignal} signal
 */
export function career(player, totals, open, signal) {
  const own = player === connection.player?.id;
  const lead = h(
    "p",
    { class: "note" },
    own ? t("rankings.career_lead_own") : t("rankings.career_lead"),
  );
  const body = h("div", { class: "stack" });
  const show = loader(body, signal);
  const request = { player, level: totals.level, ...flagsOf(sortOf(totals)) };
  const element = h(
    "details",
    { class: "career", open },
    h("summary", {}, t("rankings.career")),
    lead,
    body,
  );
  element.addEventListener("toggle", () => {
    if (!element.open) return;
    fill(body, loading());
    show(async (view) =>
      sections(
        totals,
        await connection.askWithRetry({ type: "career", ...request }, "career", view),
      ),
    );
  });
  return element;
}

/** @param {LevelRecord} totals @param {Career} career */
function sections(totals, { weeks, records }) {
  const summary = totals.played + totals.given_up > 0 && winRate(totals);
  if (!weeks.length) {
    const way = playLink({ level: totals.level, mode: sortOf(totals) });
    return [summary, empty(t("rankings.no_wins"), t("rankings.no_wins_advice"), way)];
  }
  const byWeek = t("rankings.by_week");
  return [
    summary,
    weeks.length > 1 && h("div", { class: "halves" }, charts(weeks)),
    h(
      "div",
      { class: "halves" },
      card(t("rankings.record_history"), timeline(records)),
      card(byWeek, table(byWeek, WEEKS, weeks.toReversed())),
    ),
  ];
}

/** @param {LevelRecord} totals */
function winRate(totals) {
  const { won, played, given_up } = totals;
  /** @type {[number, string][]} */
  const parts = [
    [won, t("rankings.count_won", { count: won })],
    [played - won, t("rankings.count_lost", { count: played - won })],
    [given_up, t("rankings.count_given_up", { count: given_up })],
  ];
  const bar = parts.map(([count], index) => {
    const part = h("i", { "data-share": index, hidden: !count });
    part.style.flexGrow = `${count}`;
    return part;
  });
  const legend = parts.map(([, text], index) => h("span", { "data-share": index }, text));
  return h(
    "div",
    { class: "stack" },
    h("div", { class: "win-bar" }, bar),
    h("p", { class: "legend note" }, legend),
  );
}

/** @param {CareerWeek[]} weeks */
function charts(weeks) {
  const median = t("rankings.median");
  const times = weekChart(
    weeks,
    [
      { name: median, value: (week) => week.median_ms },
      { name: t("rankings.best"), value: (week) => week.best.time_ms },
    ],
    secondsWithUnit,
  );
  const speed = weekChart(weeks, [{ name: median, value: (it) => it.bbbv_per_second }], (it) =>
    decimal(it),
  );
  return [card(t("rankings.time"), times), speed && card(t("game.bbbv_per_second"), speed)];
}

/** @param {BestTime[]} records The oldest first. */
function timeline(records) {
  const shown = (/** @type {BestTime} */ { time_ms }) => time_ms - (time_ms % 10);
  const steps = records.map((record, at) => {
    const gain = at && seconds(shown(records[at - 1]) - shown(record));
    return h(
      "li",
      {},
      replayLink(record),
      gain ? badge(t("rankings.gain", { seconds: gain })) : badge(t("rankings.first_win")),
      h("span", { class: "note" }, date(record.ended_at)),
    );
  });
  return h("ol", { class: "records" }, steps.toReversed());
}
