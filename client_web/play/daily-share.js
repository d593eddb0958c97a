/** @import { DailyLevel } from "../protocol.js" */
import { LEVEL_NAMES } from "../game/levels.js";
import { percent, seconds } from "../ui/format.js";
import { copy, linkTo } from "../ui/share.js";
import { button } from "../ui/widgets.js";

/** @typedef {Omit<DailyLevel, "finishers">} Attempt */

/** @param {Attempt} attempt */
export function describeAttempt({ status, time_ms = 0, progress = 0, rank }) {
  if (status === "won") return `Cleared in ${seconds(time_ms)} s${rank ? `, rank ${rank}` : ""}`;
  if (status === "lost") return `Lost at ${percent(progress)}`;
  return status ? `${percent(progress)} cleared, and the clock is running` : "Not played yet";
}

/** Copies a result that says nothing about where the mines are. @param {string} day @param {Attempt} attempt */
export function shareButton(day, attempt) {
  const lines = [
    `livemines daily ${day}, ${LEVEL_NAMES[attempt.level]}`,
    describeAttempt(attempt),
    linkTo("/daily"),
  ];
  return button("Share", () => copy("Result", lines.join("\n")), "primary");
}
