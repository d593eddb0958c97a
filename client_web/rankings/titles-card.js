/** @import { RankedLevel } from "../game/levels.js" */
/** @import { Profile } from "../protocol.js" */
import { LEVEL_NAMES, RANKED_LEVELS } from "../game/levels.js";
import { LIMITS, nextGoal, TITLES, titlesEarned } from "../game/titles.js";
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { h, stylesheet } from "../ui/dom.js";
import { secondsWithUnit } from "../ui/format.js";
import { card, table } from "../ui/widgets.js";

stylesheet(import.meta.resolve("./titles.css"));

/** A player's title at each level. Only its owner sees the levels without one. @param {Profile} profile @param {boolean} own */
export function titlesCard({ levels, player }, own) {
  const ladders = RANKED_LEVELS.flatMap((level) => {
    const times = levels.flatMap((it) => (it.level === level ? it.best : []));
    const ms = Math.min(...times.map(({ time_ms }) => time_ms));
    return own || times.length ? [ladder(level, ms, own)] : [];
  });
  if (player.bot || !ladders.length) return undefined;
  return card(t("titles.heading"), h("ul", { class: "ladders" }, ladders), allTitles());
}

/** @param {RankedLevel} level @param {number} ms @param {boolean} own */
function ladder(level, ms, own) {
  const earned = titlesEarned(level, ms);
  const rungs = TITLES.map((_, at) => h("i", { class: at < earned && "earned" }));
  const name = LEVEL_NAMES[level];
  return h(
    "li",
    {},
    h(
      "p",
      {},
      own ? h("a", { href: address("play", { level }) }, name) : name,
      " ",
      earned > 0 && h("span", {}, h("b", {}, TITLES[earned - 1]), " ", secondsWithUnit(ms)),
    ),
    h("div", { class: "rungs" }, rungs),
    h("p", { class: "note" }, nextGoal(level, ms)),
  );
}

function allTitles() {
  const short = {
    beginner: t("rankings.beginner_short"),
    intermediate: t("rankings.intermediate_short"),
    expert: t("rankings.expert_short"),
  };
  const limits = RANKED_LEVELS.map((level) => ({
    title: short[level],
    class: "number",
    cell: (/** @type {number} */ at) =>
      at ? t("titles.under", { limit: LIMITS[level][at] }) : t("titles.any_win"),
  }));
  const names = { title: t("titles.title"), cell: (/** @type {number} */ at) => TITLES[at] };
  const label = t("titles.all");
  const steps = table(label, [names, ...limits], [...TITLES.keys()]);
  return h("details", {}, h("summary", { class: "note" }, label), steps);
}
