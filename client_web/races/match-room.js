/** @import { Racer, RaceState } from "../protocol.js" */
import { describeLevel } from "../game/levels.js";
import { AbortSequence } from "../lib/abort-sequence.js";
import { address, fullAddress } from "../lib/addresses.js";
import { navigate } from "../lib/navigation.js";
import { t } from "../lib/words.js";
import { describeChange, describeRating } from "../matches/rating-format.js";
import { reactionBar } from "../matches/reactions.js";
import { search } from "../matches/search.js";
import { connection } from "../net/connection.js";
import { replayGrid } from "../replays/grid.js";
import { fill, h, refill, setText } from "../ui/dom.js";
import { face } from "../ui/face.js";
import { isolated } from "../ui/format.js";
import { confetti } from "../ui/motion.js";
import { copyLink } from "../ui/share.js";
import { failure, loading } from "../ui/states.js";
import { button, playerLink } from "../ui/widgets.js";
import { describeStakes, margin, sides, verdict } from "./duel.js";
import { changeRace, leaveRace } from "./own-race.js";
import { describeRun, ownSeat } from "./racers.js";
import { results } from "./results.js";
import { forgetSeat } from "./seat.js";

/**
 * The room of a race that has two seats and no host: who meets whom, and how it ended.
 * @param {HTMLElement} root @param {RaceState} first @param {AbortSignal} signal
 */
export function matchRoom(root, first, signal) {
  const [stage, title, detail] = [h("p", { class: "stage-line" }), h("h1"), h("p")];
  const corners = [corner(), corner()];
  const [score, wish] = [h("b", { class: "score" }), h("p", { class: "wish", role: "status" })];
  const [actions, replays] = [h("div", { class: "cluster" }), h("div", { class: "stack" })];
  const rounds = results(first.race, signal);
  const duel = h(
    "header",
    { class: "duel" },
    stage,
    h("div", { role: "status" }, title, detail),
    h("div", { class: "corners" }, corners[0].element, score, corners[1].element),
    wish,
    actions,
  );
  const parts = [duel, reactionBar(first.race), replays, rounds.element];
  fill(root, h("div", { class: "page room match" }, parts));
  root.focus({ preventScroll: true });

  const shows = new AbortSequence(signal);
  /** @param {string[]} games */
  async function showReplays(games) {
    const shown = shows.next();
    fill(replays, games.length > 0 && loading());
    if (!games.length) return;
    const content = await replayGrid(games, shown).then((it) => it.parts, failure);
    if (!shown.aborted) fill(replays, content);
  }

  let [drawn, replayed] = ["", ""];
  /** @param {RaceState} race */
  return (race) => {
    const [both, own, finished] = [sides(race), ownSeat(race), race.status === "finished"];
    setText(stage, `${describeStakes(race)} · ${describeLevel(race)}`);
    setText(title, verdict(race));
    setText(detail, margin(race));
    const won = finished && race.winner?.id === connection.player?.id;
    if (won && !duel.classList.contains("won")) confetti(duel, signal);
    duel.classList.toggle("won", won);
    const played = both.some((racer) => racer.score);
    setText(score, played ? both.map((racer) => racer.score).join("–") : t("matches.versus"));
    for (const [at, { show }] of corners.entries()) show(both[at], race);
    rounds.show(race);
    rounds.element.hidden ||= race.round < 2;

    const rival = own && both.find((racer) => racer !== own);
    setText(wish, finished && own ? describeWish(own, rival) : "");
    const situation = `${[race.status, race.over, !own, own?.status, own?.wants_rematch, !rival || isGone(rival)]}`;
    if (situation !== drawn) refill(actions, buttons(race));
    drawn = situation;

    const games = finished && race.scored ? both.flatMap(({ game }) => game ?? []) : [];
    if (`${games}` !== replayed) showReplays(games);
    replayed = `${games}`;
  };
}

function corner() {
  const [who, rating, change] = [h("div"), h("b"), h("span", { class: "change" })];
  const [run, bar] = [h("small"), h("progress", { "aria-hidden": "true" })];
  const avatar = h("div");
  const element = h("div", { class: "corner" }, avatar, who, h("p", {}, rating, change), bar, run);
  let named = "";
  /** @param {Racer | undefined} racer @param {RaceState} race */
  function show(racer, race) {
    element.hidden = !racer;
    if (!racer) return;
    const { player, name, rating_change, progress, status } = racer;
    if (named !== `${player} ${name}`) fill(who, playerLink(player, racer));
    named = `${player} ${name}`;
    setText(rating, describeRating(racer));
    setText(change, rating_change === undefined ? "" : describeChange(rating_change));
    change.dataset.sign = `${Math.sign(rating_change ?? 0)}`;
    setText(run, describeRun(racer));
    [bar.value, element.dataset.ended] = [progress, status];
    const outcome = race.winner?.id === player ? "won" : "lost";
    const mood = race.winner ? outcome : "calm";
    if (element.dataset.mood !== mood) fill(avatar, face(mood));
    element.dataset.mood = mood;
  }
  return { element, show };
}

/** Most people leave by closing the tab. @param {Racer} racer */
function isGone({ left, away }) {
  return Boolean(left || away);
}

/** @param {Racer} own @param {Racer | undefined} rival */
function describeWish(own, rival) {
  if (!rival) return "";
  const name = isolated(rival);
  if (isGone(rival)) return t("matches.rival_left", { name });
  if (own.wants_rematch) return t("matches.waiting_for", { name });
  return rival.wants_rematch ? t("matches.wants_rematch", { name }) : "";
}

/** @param {RaceState} state */
function buttons(state) {
  const { race, status, over, players } = state;
  const [own, finished] = [ownSeat(state), status === "finished"];
  const bothHere = own && players.length === 2 && !players.some(isGone);
  const mayRematch = finished && !over && bothHere && !own.wants_rematch;
  const done = finished || own?.time_ms !== undefined;
  return [
    mayRematch &&
      button(t("races.rematch"), () => changeRace({ type: "start_race", race }), "primary"),
    own && done && nextOpponent(state, mayRematch ? "" : "primary"),
    own && done && !over && button(t("races.leave"), () => leaveRace(race)),
    !own && button(t("ui.copy_link"), () => copyLink(fullAddress("race", { race }))),
  ];
}

/** The server gives up the seat in this match. @param {RaceState} race @param {"" | "primary"} [tone] */
export function nextOpponent({ race, level }, tone) {
  function seek() {
    forgetSeat(race);
    search.start(level);
    navigate(address("races"));
  }
  return button(t("matches.next_opponent"), seek, tone);
}
