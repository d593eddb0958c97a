/** @import { Visit } from "../lib/navigation.js" */
/** @import { DailyLevel } from "../protocol.js" */
import { describeSize, LEVEL_NAMES, LEVELS } from "../game/levels.js";
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { fill, h, stylesheet } from "../ui/dom.js";
import { duration, utcDay } from "../ui/format.js";
import { linkButton, page } from "../ui/widgets.js";
import { attemptLink } from "./daily-attempt.js";
import { dailyCalendar } from "./daily-calendar.js";
import { describeAttempt, shareButton } from "./daily-share.js";

stylesheet(import.meta.resolve("./daily.css"));

const PLAY = {
  beginner: t("play.play_beginner"),
  intermediate: t("play.play_intermediate"),
  expert: t("play.play_expert"),
};
const RESUME = {
  beginner: t("play.resume_beginner"),
  intermediate: t("play.resume_intermediate"),
  expert: t("play.resume_expert"),
};

/** @param {Visit} visit */
export default async function today(visit) {
  const { root, signal } = visit;
  const { day, levels, next_in_ms } = await connection.askWithRetry(
    { type: "daily" },
    "daily",
    signal,
  );
  if (signal.aborted) return;
  const tiles = levels.map((attempt) => tile(day, attempt, signal));
  const next = t("play.daily_next", { day: utcDay(day), duration: duration(next_in_ms) });
  fill(
    root,
    page(
      t("play.daily"),
      t("play.daily_rules"),
      h("ul", { class: "tiles" }, tiles),
      h("p", { class: "note" }, next),
      dailyCalendar(signal),
    ),
  );
  const midnight = setTimeout(() => today(visit), next_in_ms + 1000);
  signal.addEventListener("abort", () => clearTimeout(midnight));
}

/** @param {string} day @param {DailyLevel} attempt @param {AbortSignal} signal */
function tile(day, attempt, signal) {
  const { level, status, finishers, game } = attempt;
  const name = LEVEL_NAMES[level];
  const actions =
    status === "won" || status === "lost"
      ? [
          shareButton(day, attempt, signal),
          game && linkButton(t("game.replay"), address("replay", { game })),
        ]
      : attemptLink((status ? RESUME : PLAY)[level], day, level);
  const ranking = address("ranks", { level, period: "daily" });
  return h(
    "li",
    { class: "card" },
    h(
      "header",
      {},
      h("div", {}, h("h2", {}, name), h("p", { class: "note" }, describeSize(LEVELS[level]))),
      swatch(LEVELS[level]),
    ),
    h("p", {}, h("b", {}, describeAttempt(attempt))),
    h("div", { class: "cluster" }, actions),
    finishers
      ? h("a", { href: ranking }, t("play.daily_ranking", { count: finishers }))
      : !status && h("p", { class: "note" }, t("play.daily_first")),
  );
}

/** @param {{width: number, height: number}} size */
function swatch({ width, height }) {
  const element = h("i", { class: "swatch" });
  element.style.setProperty("--columns", `${width}`);
  element.style.setProperty("--rows", `${height}`);
  return element;
}
