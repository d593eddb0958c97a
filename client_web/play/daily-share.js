/** @import { DailyLevel } from "../protocol.js" */
import { LEVEL_NAMES } from "../game/levels.js";
import { fullAddress } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { percent, seconds } from "../ui/format.js";
import { copy } from "../ui/share.js";
import { button } from "../ui/widgets.js";

/** @typedef {Omit<DailyLevel, "finishers">} Attempt */

/** @param {Attempt} attempt */
export function describeAttempt({ status, time_ms = 0, progress = 0, rank }) {
  const [time, done] = [seconds(time_ms), percent(progress)];
  if (status === "won" && rank) return t("play.cleared_with_rank", { seconds: time, rank });
  if (status === "won") return t("game.cleared_in", { seconds: time });
  if (status === "lost") return t("game.lost_at", { percent: done });
  return status ? t("play.daily_running", { percent: done }) : t("play.not_played");
}

/** Copies a result that says nothing about where the mines are. @param {string} day @param {Attempt} attempt */
export function shareButton(day, attempt) {
  const lines = [
    t("play.share_heading", { day, level: LEVEL_NAMES[attempt.level] }),
    describeAttempt(attempt),
    fullAddress("daily"),
  ];
  return button(
    t("play.share"),
    () => copy(t("game.result"), lines.join("\n"), t("play.result_copied")),
    "primary",
  );
}
