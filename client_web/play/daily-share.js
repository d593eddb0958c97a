/** @import { DailyLevel } from "../protocol.js" */
import { LEVEL_NAMES } from "../game/levels.js";
import { fullAddress } from "../lib/addresses.js";
import { site } from "../lib/site.js";
import { sleep } from "../lib/timers.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { percent, seconds } from "../ui/format.js";
import { share } from "../ui/share.js";
import { button } from "../ui/widgets.js";
import { pacePicture } from "./pace-picture.js";

const PATIENCE_MS = 2000; // A browser lets a page share or copy only soon after the press.

/** @typedef {Omit<DailyLevel, "finishers">} Attempt */

/** @param {Attempt} attempt */
export function describeAttempt({ status, time_ms = 0, progress = 0, rank }) {
  const [time, done] = [seconds(time_ms), percent(progress)];
  if (status === "won" && rank) return t("play.cleared_with_rank", { seconds: time, rank });
  if (status === "won") return t("game.cleared_in", { seconds: time });
  if (status === "lost") return t("game.lost_at", { percent: done });
  return status ? t("play.daily_running", { percent: done }) : t("play.not_played");
}

/** Shares a result that says nothing about where the mines are. @param {string} day @param {Attempt} attempt */
export function shareButton(day, attempt) {
  async function press() {
    const { game = "", level } = attempt;
    // The result is worth sharing without these two, as when the connection is down.
    const [replay, calendar] = await Promise.all([
      soon(connection.ask({ type: "replay", game }, "replay")),
      soon(connection.ask({ type: "daily_calendar" }, "daily_calendar")),
    ]);
    const lines = [
      t("play.share_heading", { site: site.read().name, day, level: LEVEL_NAMES[level] }),
      describeAttempt(attempt),
      replay && pacePicture(replay),
      calendar?.streak && t("sharing.streak", { count: calendar.streak }),
      fullAddress("daily"),
    ];
    const text = lines.filter(Boolean).join("\n");
    await share(t("game.result"), { text }, t("play.result_copied"));
  }
  return button(t("play.share"), press, "primary");
}

/** @template T @param {Promise<T>} answer @returns {Promise<T | undefined>} */
function soon(answer) {
  return Promise.race([answer.catch(() => undefined), sleep(PATIENCE_MS)]);
}
