/** @import { Visit } from "../lib/navigation.js" */
/** @import { GetWinners, Podium } from "../protocol.js" */
/** @import { Filter } from "./filters.js" */
import { flagsOf } from "../game/levels.js";
import { address } from "../lib/addresses.js";
import { rememberQuery } from "../lib/navigation.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { fill, h, stylesheet } from "../ui/dom.js";
import { utcDay } from "../ui/format.js";
import { loader } from "../ui/loader.js";
import { dailyLink, empty, loading, playLink } from "../ui/states.js";
import { button, linkButton, page, placeBadge, playerLink } from "../ui/widgets.js";
import { replayLink } from "./columns.js";
import { BOARDS, countIn, filterControls, LEVEL, usualBoard } from "./filters.js";

stylesheet(import.meta.resolve("./winners.css"));

/** @type {Record<string, Filter>} */
const FILTERS = {
  level: LEVEL,
  span: {
    label: t("rankings.period"),
    options: {
      day: t("rankings.days"),
      week: t("rankings.weeks"),
      daily: t("rankings.daily_board"),
      all: t("rankings.all_time"),
    },
  },
  mode: { ...BOARDS, only: ({ span }) => span === "daily" && ["classic"] },
};

/** @param {Visit} visit */
export default function winners({ root, query, signal }) {
  const { chosen, controls } = filterControls(FILTERS, query, () => load(0), usualBoard(query));
  const body = h("div", { class: "stack" }, loading());
  const show = loader(body, signal);

  /** @param {number} before @returns {Promise<void>} */
  function load(before) {
    rememberQuery({ ...chosen, before });
    const { level, span, mode } = chosen;
    const fields = { level, span, ...flagsOf(mode), before: before || undefined };
    const request = /** @type {GetWinners} */ ({ type: "winners", ...fields });
    return show(async (view) => {
      const { podiums, next } = await connection.askWithRetry(request, "winners", view);
      const cards = podiums.map((podium) => podiumCard(podium, chosen));
      return [
        cards.length ? h("ul", { class: "tiles" }, cards) : noWinners(chosen),
        h(
          "div",
          { class: "cluster" },
          before > 0 && button(t("rankings.latest"), () => load(0)),
          next && button(t("rankings.older"), () => load(next)),
        ),
      ];
    });
  }

  const [title, lead] = [t("rankings.past_winners"), t("rankings.winners_lead")];
  fill(root, page(title, lead, h("div", { class: "cluster" }, controls), body));
  load(countIn(query, "before", Number.MAX_SAFE_INTEGER));
}

/** The period that is under way can still be won. @param {Record<string, string>} chosen */
function noWinners({ level, span, mode }) {
  const way = span === "daily" ? dailyLink() : playLink({ level, mode });
  if (span === "all") return empty(t("rankings.no_winners"), t("rankings.empty_level"), way);
  const period = span === "day" ? "today" : span;
  const leaders = linkButton(t("rankings.who_leads"), address("ranks", { level, period, mode }));
  const ways = h("div", { class: "cluster" }, way, leaders);
  return empty(t("rankings.no_winners"), t("rankings.no_winners_advice"), ways);
}

/** @param {Podium} podium @param {Record<string, string>} chosen */
function podiumCard({ day, rows }, { span, level }) {
  const date = utcDay(day);
  const titles = { week: t("rankings.week_of", { date }), all: t("rankings.record_of", { date }) };
  const places = rows.map((row) =>
    h("li", {}, placeBadge(row.rank), playerLink(row.player, row), replayLink(row)),
  );
  return h(
    "li",
    { class: "card winners" },
    h("h2", {}, span === "week" || span === "all" ? titles[span] : date),
    h("ol", {}, places),
    span === "daily" &&
      h(
        "a",
        { class: "note", href: address("pastDaily", { level, day }) },
        t("rankings.play_board"),
      ),
  );
}
