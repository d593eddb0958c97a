/** @import { Finding, Insights } from "../protocol.js" */

import { LEVEL_NAMES } from "../game/levels.js";
import { claimsChanged } from "../imports/claims.js";
import { AbortSequence } from "../lib/abort-sequence.js";
import { address } from "../lib/addresses.js";
import { phrase, t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { fill, h, stylesheet, svg } from "../ui/dom.js";
import { messageOf, percent, secondsWithUnit } from "../ui/format.js";
import { button, figures, linkButton, segmented } from "../ui/widgets.js";
import { DRILLS } from "./patterns.js";
import { bar, costBars, partName, tenths } from "./time-parts.js";

stylesheet(import.meta.resolve("./insights.css"));

const CAUSES = {
  slip: t("insights.cause.slip"),
  wrong_chord: t("insights.cause.wrong_chord"),
  misread: t("insights.cause.misread"),
  needless_guess: t("insights.cause.needless_guess"),
  poor_guess: t("insights.cause.poor_guess"),
  luck: t("insights.cause.luck"),
};

/** The others are patterns, whose own text is the advice. @type {Partial<Record<Finding["part"], string>>} */
const ADVICE = {
  flagging: t("insights.advice.flagging"),
  travel: t("insights.advice.travel"),
  wasted: t("insights.advice.wasted"),
  slip: t("insights.advice.slip"),
  wrong_chord: t("insights.advice.wrong_chord"),
  misread: t("insights.advice.misread"),
  needless_guess: t("insights.advice.needless_guess"),
};

const CHANGES = {
  better: t("insights.change.better"),
  worse: t("insights.change.worse"),
  steady: t("insights.change.steady"),
};

/** What the player's recent games say, at the level that they played last. @param {AbortSignal} signal */
export function insightsSection(signal) {
  const { beginner, intermediate, expert } = LEVEL_NAMES;
  const levels = segmented(t("insights.level"), { beginner, intermediate, expert }, "", (level) =>
    show(level),
  );
  const status = h("p", { class: "note", role: "status" });
  const body = h("div", { class: "stack" });
  const views = new AbortSequence(signal);

  /** @param {Insights["level"]} [level] */
  async function show(level) {
    const view = views.next();
    const progress = h("progress", { "aria-label": t("insights.reading") });
    fill(status, t("insights.reading"));
    fill(body);
    try {
      for (;;) {
        // The server holds each answer back for a moment while it works, which paces this loop.
        const request = { type: /** @type {const} */ ("insights"), level };
        const answer = await connection.askAsPlayer(request, "insights", view);
        if (view.aborted) return;
        level = answer.level;
        levels.select(level);
        if (answer.complete) {
          fill(status, summary(answer));
          return fill(body, report(answer));
        }
        Object.assign(progress, { max: answer.games + answer.waiting, value: answer.games });
        fill(body, progress);
      }
    } catch (error) {
      if (view.aborted) return;
      fill(status, messageOf(error));
      fill(
        body,
        h(
          "p",
          {},
          button(t("ui.try_again"), () => show(level)),
        ),
      );
    }
  }

  show();
  claimsChanged.on(() => show(), signal);
  const header = h("header", { class: "cluster" }, h("h2", {}, t("insights.title")), levels);
  return h("section", { class: "insights stack" }, header, status, body);
}

/** @param {Insights} insights */
function summary({ games, games_needed, findings }) {
  if (!games) return t("insights.none", { count: games_needed });
  if (games_needed) return t("insights.more_needed", { count: games_needed });
  if (!findings?.length) return t("insights.nothing_stands_out", { count: games });
  return t("insights.lead", { count: games });
}

/** @param {Insights} insights */
function report(insights) {
  const { games, games_needed, findings = [] } = insights;
  if (!games) return [];
  const cards = h("ul", { class: "findings" }, timeCard(insights), lossCard(insights));
  return [
    games_needed > 0 && h("p", { class: "note" }, t("insights.short_games")),
    findings.length > 0 && h("ol", { class: "findings" }, findings.map(findingCard)),
    h("details", { open: !findings.length }, h("summary", {}, t("insights.details")), cards),
  ];
}

/** @param {Finding} finding */
function findingCard(finding) {
  const drill = DRILLS.find(({ name }) => name === finding.drill);
  const practise = drill
    ? linkButton(
        t("coach.practise", { pattern: drill.short }),
        address("drill", { pattern: drill.name }),
        "primary",
      )
    : linkButton(t("insights.practise_mistakes"), address("mistakes"), "primary");
  const examples = finding.examples.map(({ game, move, cost_ms }, at) => {
    const label = cost_ms ? tenths(cost_ms) : t("insights.example", { number: at + 1 });
    const href = address("replay", { game, move, ...(cost_ms && { part: finding.part }) });
    return h("a", { href }, label);
  });
  return h(
    "li",
    { class: "card" },
    h("h3", {}, phrase(finding.text_phrase, finding.text)),
    h("p", {}, ADVICE[finding.part] ?? drill?.text),
    trend(finding),
    h("p", { class: "cluster examples note" }, t("insights.examples"), examples),
    practise,
  );
}

/** A column for each run of games, from old to new. @param {Finding} finding */
function trend({ trend: runs, change, ms_per_game }) {
  if (!change) return undefined;
  const most = Math.max(...runs) || 1;
  const columns = runs.map((value, at) => {
    const height = Math.max(1, (24 * value) / most);
    return svg("rect", { x: 10 * at, y: 24 - height, width: 8, height });
  });
  const values = runs.map(ms_per_game === undefined ? percent : tenths).join(", ");
  const label = t("insights.trend", { values });
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${10 * runs.length} 24`, role: "img", "aria-label": label },
    svg("title", {}, label),
    ...columns,
  );
  return h("p", { class: "trend note" }, picture, CHANGES[change]);
}

/** @param {Insights} insights */
function timeCard({ costs, easy_ms, clicks }) {
  return h(
    "li",
    { class: "card" },
    h("h3", {}, t("insights.time_per_game")),
    easy_ms !== undefined &&
      h("p", { class: "note" }, t("insights.easy_move", { time: secondsWithUnit(easy_ms) })),
    costBars(costs.map(({ part, ms_per_game }) => ({ part, ms: ms_per_game }))),
    clicks &&
      figures({
        [t("insights.clicks_made")]: Math.round(clicks.made),
        [t("insights.clicks_fewest")]: Math.round(clicks.fewest),
        [partName("wasted")]: Math.round(clicks.wasted),
        [partName("flagging")]: Math.round(clicks.idle_flags),
      }),
  );
}

/** @param {Insights} insights */
function lossCard({ games, wins, wins_allowed, deaths = [] }) {
  const rows = deaths.map(({ cause, games: lost }) =>
    bar(
      CAUSES[cause],
      `${lost}`,
      lost / deaths[0].games,
      `var(--${cause === "luck" ? "time-wasted" : "bad"})`,
    ),
  );
  return h(
    "li",
    { class: "card" },
    h("h3", {}, t("insights.wins_and_losses")),
    figures({
      [t("insights.games")]: games,
      [t("insights.wins")]: wins,
      [t("insights.wins_allowed")]: wins_allowed,
    }),
    h("p", { class: "note" }, t("insights.luck_explained")),
    rows.length > 0 && h("ul", { class: "shares" }, rows),
  );
}
