/** @import { DailyLevel } from "../protocol.js" */
import { LEVEL_NAMES } from "../game/levels.js";
import { fullAddress } from "../lib/addresses.js";
import { site } from "../lib/site.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { percent, seconds } from "../ui/format.js";
import { share } from "../ui/share.js";
import { button } from "../ui/widgets.js";
import { pacePicture } from "./pace-picture.js";

/** @typedef {Omit<DailyLevel, "finishers">} Attempt */

/** @param {Attempt} attempt */
export function describeAttempt({ status, time_ms = 0, progress = 0, rank }) {
  const [time, done] = [seconds(time_ms), percent(progress)];
  if (status === "won" && rank) return t("play.cleared_with_rank", { seconds: time, rank });
  if (status === "won") return t("game.cleared_in", { seconds: time });
  if (status === "lost") return t("game.lost_at", { percent: done });
  return status ? t("play.daily_running", { percent: done }) : t("play.not_played");
}

/** Shares a result that says nothing about where the mines are. @param {string} day @param {Attempt} attempt @param {AbortSignal} signal */
export function shareButton(day, attempt, signal) {
  async function press() {
    const { game = "", level } = attempt;
    // If this takes so long that the browser no longer lets the page share, the text is shown to copy.
    const replay = await connection.askWithRetry({ type: "replay", game }, "replay", signal);
    // The result is worth sharing without the streak, which needs the database.
    const calendar = await connection
      .ask({ type: "daily_calendar" }, "daily_calendar")
      .catch(() => undefined);
    if (signal.aborted) return;
    const lines = [
      t("play.share_heading", { site: site.read().name, day, level: LEVEL_NAMES[level] }),
      describeAttempt(attempt),
      pacePicture(replay),
      calendar?.streak && t("sharing.streak", { count: calendar.streak }),
      fullAddress("daily"),
    ];
    const text = lines.filter(Boolean).join("\n");
    await share(t("game.result"), { text }, t("play.result_copied"));
  }
  return button(t("play.share"), press, "primary");
}
