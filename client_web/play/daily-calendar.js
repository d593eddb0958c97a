/** @import { CalendarBoard, DailyCalendar } from "../protocol.js" */
import { LEVEL_NAMES, RANKED_LEVELS } from "../game/levels.js";
import { address } from "../lib/addresses.js";
import { rememberQuery } from "../lib/navigation.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { h, refill } from "../ui/dom.js";
import { seconds, utcDay } from "../ui/format.js";
import { loader } from "../ui/loader.js";
import { loading } from "../ui/states.js";
import { button, figures, linkButton } from "../ui/widgets.js";

const A_MONDAY_WEEK = ["01", "02", "03", "04", "05", "06", "07"].map((day) => `2024-01-${day}`);
const DAY = /^2\d{3}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])$/;

/** The viewer's streak, a month, and the boards of the day that the address chooses. @param {AbortSignal} signal */
export function dailyCalendar(signal) {
  const element = h("section", { class: "card calendar" }, loading());
  const show = loader(element, signal);

  /** @param {string} [day] */
  function open(day) {
    if (day) rememberQuery({ day });
    return show(async (view) => {
      const month = day?.slice(0, 7);
      const asking = connection.askWithRetry(
        { type: "daily_calendar", month },
        "daily_calendar",
        view,
      );
      const calendar = await asking;
      const latest = calendar.boards.findLast((board) => board.playable)?.day;
      return parts(calendar, day ?? latest ?? calendar.today);
    });
  }

  /** @param {DailyCalendar} calendar @param {string} chosen */
  function parts(calendar, chosen) {
    /** @param {string} day */
    function choose(day) {
      rememberQuery({ day });
      refill(element, ...parts(calendar, day));
    }
    const month = h(
      "div",
      { class: "stack" },
      heading(calendar, open),
      days(calendar, chosen, choose),
    );
    return [month, h("div", { class: "stack" }, streak(calendar), boardsOf(calendar, chosen))];
  }

  const asked = new URLSearchParams(location.search).get("day") ?? "";
  open(DAY.test(asked) ? asked : undefined);
  return element;
}

/** @param {string} month @param {number} step @param {number} day As for `Date.UTC`. */
function dateIn(month, step, day) {
  const [year, number] = month.split("-").map(Number);
  return new Date(Date.UTC(year, number - 1 + step, day));
}

/** @param {DailyCalendar} calendar @param {(day: string) => unknown} open */
function heading({ month, today }, open) {
  /** @param {string} label @param {number} step */
  function turn(label, step) {
    const day = dateIn(month, step, 1).toISOString().slice(0, 10);
    const control = button(label, () => open(day), "quiet");
    control.disabled = day > today || !DAY.test(day);
    control.toggleAttribute("data-repeats");
    return control;
  }
  const title = h("h2", {}, utcDay(`${month}-01`, { month: "long", year: "numeric" }));
  return h("header", {}, turn(t("ui.previous"), -1), title, turn(t("ui.next"), 1));
}

/** @param {DailyCalendar} calendar @param {string} chosen @param {(day: string) => void} choose */
function days({ month, today, boards }, chosen, choose) {
  const names = A_MONDAY_WEEK.map((day) =>
    h("span", { class: "note", "aria-hidden": "true" }, utcDay(day, { weekday: "short" })),
  );
  const cells = Array.from({ length: dateIn(month, 1, 0).getUTCDate() }, (_, index) => {
    const day = `${month}-${`${index + 1}`.padStart(2, "0")}`;
    const own = boards.filter((board) => board.day === day);
    const count = own.filter(({ outcome }) => outcome === "won").length;
    const pips = RANKED_LEVELS.map((level) => {
      const board = own.find((it) => it.level === level);
      return h("i", { "data-outcome": board && (board.outcome ?? "open") });
    });
    const attributes = {
      type: "button",
      class: count > 0 && "won",
      disabled: day > today,
      "aria-label": t("play.calendar_day", { date: utcDay(day), count }),
      "aria-current": day === today && "date",
      "aria-pressed": `${day === chosen}`,
      onclick: () => choose(day),
    };
    return h("button", attributes, index + 1, h("span", {}, pips));
  });
  cells[0].style.gridColumn = `${dateIn(month, 0, 1).getUTCDay() || 7}`;
  return h("div", { class: "days" }, names, cells);
}

/** @param {DailyCalendar} calendar */
function streak({ streak, best_streak }) {
  const values = {
    [t("play.daily_streak")]: t("play.streak_days", { count: streak }),
    [t("play.daily_best_streak")]: t("play.streak_days", { count: best_streak }),
  };
  return [figures(values), h("p", { class: "note" }, t("play.streak_rule"))];
}

/** @param {DailyCalendar} calendar @param {string} day */
function boardsOf({ boards }, day) {
  const rows = boards.filter((board) => board.day === day).map(boardRow);
  return [
    h("h3", {}, utcDay(day, { dateStyle: "full" })),
    rows.length ? h("ul", {}, rows) : h("p", { class: "note" }, t("play.boards_to_come")),
    h("a", { href: address("winners", { span: "daily" }) }, t("play.daily_winners")),
  ];
}

/** @param {CalendarBoard} board */
function boardRow({ day, level, playable, game, outcome, time_ms = 0 }) {
  const said = {
    won: t("play.board_won", { seconds: seconds(time_ms) }),
    late: t("play.board_late"),
    lost: t("game.lost"),
  };
  const result =
    game && outcome
      ? h("a", { class: "note", href: address("replay", { game }) }, said[outcome])
      : h("span", { class: "note" }, t("play.board_no_result"));
  return h(
    "li",
    {},
    h("div", {}, h("b", {}, LEVEL_NAMES[level]), result),
    playable && linkButton(t("play.play_unranked"), address("pastDaily", { level, day })),
  );
}
