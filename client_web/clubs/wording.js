/** @import { ClubRun, ClubState } from "../protocol.js" */
import { language, t } from "../lib/words.js";
import { duration, percent, secondsWithUnit } from "../ui/format.js";

const MOST_NAMED = 5;
const TWO_DAYS_MS = 2 * 86_400_000;
const LIST = new Intl.ListFormat(language);
/** In the viewer's own time zone, which may not be the club's. */
const MOMENT = new Intl.DateTimeFormat(language, {
  weekday: "long",
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "numeric",
});

/** @param {string[]} names */
export function listOf(names) {
  const count = names.length - MOST_NAMED;
  return LIST.format(
    count > 1 ? [...names.slice(0, MOST_NAMED), t("clubs.others", { count })] : names,
  );
}

/** @param {ClubState} club */
export function describeWeek({ week }) {
  const { season, week_of_season, season_weeks } = week;
  return t("clubs.week_of_season", { season, week: week_of_season, weeks: season_weeks });
}

/** It names the week's last minute, since "Tuesday 0:00" reads as a day too late. @param {ClubState} club */
export function describeDeadline({ week: { over, ends_at }, now }) {
  const when = MOMENT.format(ends_at - 1);
  if (over) return t("clubs.ended", { when });
  const left = ends_at - now;
  return left < TWO_DAYS_MS
    ? t("clubs.ends_in", { time: duration(left) })
    : t("clubs.ends", { when });
}

/** @param {ClubRun} run */
export function describeRun({ status, time_ms, progress }) {
  if (status === "won") return secondsWithUnit(time_ms);
  const done = percent(progress);
  return status === "lost"
    ? t("game.lost_at", { percent: done })
    : t("sharing.under_way", { percent: done });
}
