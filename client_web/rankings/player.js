/** @import { Visit } from "../lib/navigation.js" */
/** @import { LevelRecord, Person, Profile } from "../protocol.js" */
/** @import { Child } from "../ui/dom.js" */
import { describeLevel, sortOf } from "../game/levels.js";
import { address, screenAt } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { offerButton } from "../matches/offers.js";
import { connection } from "../net/connection.js";
import { askForFace } from "../players/face-dialog.js";
import { reportButton } from "../players/report.js";
import { fill, h, refill, stylesheet } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { playerFace } from "../ui/portrait.js";
import { empty, failure, loading, playLink } from "../ui/states.js";
import { button, card, linkButton, playerName } from "../ui/widgets.js";
import { career } from "./career.js";
import { replayLink } from "./columns.js";
import { historyCard } from "./history.js";
import { levelFigures } from "./level-figures.js";
import { progressChart } from "./progress-chart.js";
import { ratingCard } from "./rating-card.js";
import { titlesCard } from "./titles-card.js";

stylesheet(import.meta.resolve("./player.css"));

const CHARTED_GAMES = 200;

/** @param {Visit} visit */
export default async function player(visit) {
  const { root, params, signal } = visit;
  const [header, body] = [
    h("header", { class: "profile" }),
    h("div", { class: "page-body" }, loading()),
  ];
  const element = h("div", { class: "page" }, header, body);
  const isOwn = () => params.player === connection.player?.id;
  // One's own header waits for no answer, since on a phone it is the way to the settings.
  function showOwn() {
    if (!connection.player || !isOwn()) return;
    refill(header, ownHeader(connection.player));
    if (!element.isConnected) fill(root, element);
  }
  connection.on("welcome", showOwn, signal);
  showOwn();
  try {
    const { person, cards } = await load(visit);
    if (!isOwn()) fill(header, strangersHeader(person));
    fill(body, ...cards);
    if (!element.isConnected) fill(root, element);
    body.querySelector(".career[open]")?.closest(".card")?.scrollIntoView();
  } catch (error) {
    if (!isOwn()) throw error;
    fill(body, failure(error));
  }
}

/** @param {Person} person @param {Child[]} actions */
function heading(person, ...actions) {
  const name = h("h1", {}, playerName({ name: person.name, bot: person.bot }));
  return [playerFace(person), name, h("div", { class: "cluster" }, actions.flat())];
}

/** @param {Person} person */
function ownHeader(person) {
  const gear = h(
    "a",
    { class: "button", href: address("settings") },
    icon("gear"),
    t("app.settings"),
  );
  return heading(
    person,
    button(t("players.change_face"), () => askForFace(person)),
    gear,
  );
}

/** @param {Person} person */
function strangersHeader(person) {
  const follow = linkButton(t("rankings.follow_live"), address("follow", { player: person.id }));
  return heading(person, follow, offerButton(person), reportButton("name", person.id));
}

/** @param {Visit} visit */
async function load({ params: { player }, query, signal }) {
  const [profile, past, { ratings }] = await Promise.all([
    connection.askWithRetry({ type: "profile", player, limit: CHARTED_GAMES }, "profile", signal),
    historyCard(player, query, signal),
    connection.askWithRetry({ type: "ratings", player }, "ratings", signal),
  ]);
  const played = profile.levels.filter(
    (level) => level.played || level.given_up || level.best.length,
  );
  const own = player === connection.player?.id;
  const unfolded = screenAt(location)?.screen === "career" && askedFor(played, query);
  const cards = [
    profile.total > 0 &&
      h("p", { class: "note" }, t("rankings.games_on_record", { count: profile.total })),
    profile.total > 0 && titlesCard(profile, own),
    ratings.map(ratingCard),
    played.map((it) => record(it, profile, career(player, it, it === unfolded, signal))),
    profile.total ? past : noGames(own),
  ];
  return { person: profile.player, cards };
}

/** The level that a career's address names, or else the most played. @param {LevelRecord[]} played @param {URLSearchParams} query */
function askedFor(played, query) {
  const [level, mode] = [query.get("level"), query.get("mode")];
  return played
    .toSorted((a, b) => b.played - a.played)
    .find((it) => (!level || it.level === level) && (!mode || sortOf(it) === mode));
}

/** @param {boolean} own */
function noGames(own) {
  if (!own) return empty(t("rankings.no_games"), t("rankings.no_games_advice"));
  const learn = linkButton(t("coach.welcome.offer"), address("guide"));
  const ways = h("div", { class: "cluster" }, playLink(), learn);
  return empty(t("rankings.no_games"), t("rankings.first_game_advice"), ways);
}

/** @param {LevelRecord} level @param {Profile} profile @param {Child} more */
function record(level, { history }, more) {
  const { best } = level;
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
    best.some(({ game }) => !game) && h("p", { class: "note" }, t("rankings.best_unlisted")),
    more,
  );
}
