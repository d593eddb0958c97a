/** @import { Visit } from "../lib/navigation.js" */
/** @import { DailyLevel } from "../protocol.js" */
import { describeSize, LEVEL_NAMES, LEVELS } from "../game/levels.js";
import { connection } from "../net/connection.js";
import { fill, h } from "../ui/dom.js";
import { duration, plural } from "../ui/format.js";
import { linkButton, page } from "../ui/widgets.js";
import { describeAttempt, shareButton } from "./daily-share.js";

const RULES =
  "The same boards for everyone, and none needs a guess. You have one attempt at each, and the clock starts as soon as you see it.";

/** @param {Visit} visit */
export default async function today(visit) {
  const { root, signal } = visit;
  const { day, levels, next_in_ms } = await connection.askWithRetry(
    { type: "daily" },
    "daily",
    signal,
  );
  if (signal.aborted) return;
  const tiles = levels.map((attempt) => tile(day, attempt));
  const next = `These are the boards of ${day} (UTC). The next come in ${duration(next_in_ms)}.`;
  fill(
    root,
    page("Daily", RULES, h("ul", { class: "tiles" }, tiles), h("p", { class: "note" }, next)),
  );
  const midnight = setTimeout(() => today(visit), next_in_ms + 1000);
  signal.addEventListener("abort", () => clearTimeout(midnight));
}

/** @param {string} day @param {DailyLevel} attempt */
function tile(day, attempt) {
  const { level, status, finishers, game } = attempt;
  const name = LEVEL_NAMES[level];
  const actions =
    status === "won" || status === "lost"
      ? [shareButton(day, attempt), linkButton("Replay", `/replay/${game}`)]
      : linkButton(`${status ? "Resume" : "Play"} ${level}`, `/daily/${level}`, "primary");
  const ranking = `#/ranks?level=${level}&period=daily`;
  return h(
    "li",
    { class: "card" },
    h("div", {}, h("h2", {}, name), h("p", { class: "note" }, describeSize(LEVELS[level]))),
    h("p", {}, h("b", {}, describeAttempt(attempt))),
    h("div", { class: "cluster" }, actions),
    h("a", { href: ranking }, `Ranking (${plural(finishers, "player")})`),
  );
}
