/** @import { Visit } from "../lib/navigation.js" */
/** @import { LevelRecord, Profile } from "../protocol.js" */
import { describeLevel, sortOf } from "../game/levels.js";
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { offerButton } from "../matches/offers.js";
import { connection } from "../net/connection.js";
import { reportButton } from "../players/report.js";
import { fill, h, stylesheet } from "../ui/dom.js";
import { empty, playLink } from "../ui/states.js";
import { card, linkButton, page, playerName } from "../ui/widgets.js";
import { replayLink } from "./columns.js";
import { historyCard } from "./history.js";
import { levelFigures } from "./level-figures.js";
import { progressChart } from "./progress-chart.js";
import { ratingCard } from "./rating-card.js";
import { titlesCard } from "./titles-card.js";

stylesheet(import.meta.resolve("./player.css"));

const CHARTED_GAMES = 200;

/** @param {Visit} visit */
export default async function player({ root, params: { player }, query, signal }) {
  const [profile, past, { ratings }] = await Promise.all([
    connection.askWithRetry({ type: "profile", player, limit: CHARTED_GAMES }, "profile", signal),
    historyCard(player, query, signal),
    connection.askWithRetry({ type: "ratings", player }, "ratings", signal),
  ]);
  const played = profile.levels.filter(
    (level) => level.played || level.given_up || level.best.length,
  );
  const own = player === connection.player?.id;
  fill(
    root,
    page(
      playerName(profile.player),
      profile.total > 0 && t("rankings.games_on_record", { count: profile.total }),
      !own &&
        h(
          "div",
          { class: "cluster" },
          linkButton(t("rankings.follow_live"), address("follow", { player })),
          offerButton(profile.player),
          reportButton("name", player),
        ),
      profile.total > 0 && titlesCard(profile, own),
      ratings.map(ratingCard),
      played.map((level) => record(level, profile)),
      profile.total ? past : noGames(own),
    ),
  );
}

/** @param {boolean} own */
function noGames(own) {
  if (!own) return empty(t("rankings.no_games"), t("rankings.no_games_advice"));
  const learn = linkButton(t("coach.welcome.offer"), address("guide"));
  const ways = h("div", { class: "cluster" }, playLink(), learn);
  return empty(t("rankings.no_games"), t("rankings.first_game_advice"), ways);
}

/** @param {LevelRecord} level @param {Profile} profile */
function record(level, { history, player }) {
  const { best } = level;
  const choices = {
    player: player.id,
    level: level.level,
    mode: sortOf(level),
  };
  const wins = history.filter(
    (game) =>
      game.status === "won" &&
      game.counted &&
      !game.unranked &&
      game.level === level.level &&
      sortOf(game) === sortOf(level),
  );
  const bests = best.map((time) => h("li", {}, replayLink(time)));
  return card(
    describeLevel(level),
    levelFigures(level),
    wins.length > 1 && progressChart(wins.toReversed()),
    best.length > 0 &&
      h("div", { class: "bests" }, t("rankings.best_times"), h("ol", { class: "cluster" }, bests)),
    h("div", { class: "cluster" }, linkButton(t("rankings.career"), address("career", choices))),
  );
}
