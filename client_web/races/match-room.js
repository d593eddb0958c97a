/** @import { Named } from "../ui/looks.js" */
/** @import { Racer, RaceState } from "../protocol.js" */
/** @import { Control } from "../ui/redraw.js" */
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
import { fill, h, setText } from "../ui/dom.js";
import { isolated } from "../ui/format.js";
import { confetti } from "../ui/motion.js";
import { playerFace } from "../ui/portrait.js";
import { controlRow, whenChanged } from "../ui/redraw.js";
import { copyLink } from "../ui/share.js";
import { failure, loading } from "../ui/states.js";
import { playerLink } from "../ui/widgets.js";
import { describeStakes, margin, sides, verdict } from "./duel.js";
import { changeRace, leaveRace } from "./own-race.js";
import { describeRun, hasBoard, ownSeat } from "./racers.js";
import { results } from "./results.js";
import { forgetSeat } from "./seat.js";

/**
 * The room of a race that has two seats and no host: who meets whom, and how it ended.
 * @param {HTMLElement} root @param {RaceState} first
 * @param {(race: RaceState) => void} showBoard @param {AbortSignal} signal
 */
export function matchRoom(root, first, showBoard, signal) {
  const [stage, title, detail] = [h("p", { class: "stage-line" }), h("h1"), h("p")];
  const corners = [corner(), corner()];
  const [score, wish] = [h("b", { class: "score" }), h("p", { class: "wish", role: "status" })];
  const [actions, replays] = [controlRow(signal), h("div", { class: "stack" })];
  const rounds = results(first.race, signal);
  const duel = h(
    "header",
    { class: "duel" },
    stage,
    h("div", { role: "status" }, title, detail),
    h("div", { class: "corners" }, corners[0].element, score, corners[1].element),
    wish,
    actions.element,
  );
  const parts = [duel, reactionBar(first.race), replays, rounds.element];
  fill(root, h("div", { class: "page room match" }, parts));
  root.focus({ preventScroll: true });

  const shows = new AbortSequence(signal);
  const showReplays = whenChanged(async (/** @type {string[]} */ games) => {
    const shown = shows.next();
    fill(replays, games.length > 0 && loading());
    if (!games.length) return;
    const content = await replayGrid(games, shown).then((it) => it.parts, failure);
    if (!shown.aborted) fill(replays, content);
  });

  /** @param {RaceState} race */
  return (race) => {
    const [both, own, finished] = [sides(race), ownSeat(race), race.status === "finished"];
    setText(stage, `${describeStakes(race)} · ${describeLevel(race)}`);
    setText(title, verdict(race));
    setText(detail, margin(race));
    const won = Boolean(race.winner) && race.winner?.id === connection.player?.id;
    if (won && !duel.classList.contains("won")) confetti(duel, signal);
    duel.classList.toggle("won", won);
    const played = both.some((racer) => racer.score);
    setText(score, played ? both.map((racer) => racer.score).join("–") : t("matches.versus"));
    for (const [at, { show }] of corners.entries()) show(both[at], race);
    rounds.show(race);
    rounds.element.hidden ||= race.round < 2;

    const rival = own && both.find((racer) => racer !== own);
    setText(wish, isDecided(race) && own ? describeWish(own, rival) : "");
    const resume = hasBoard(race) && {
      label: t("matches.finish_board"),
      press: () => showBoard(race),
    };
    actions.show([resume, ...controls(race)]);
    showReplays(finished && race.scored ? both.flatMap(({ game }) => game ?? []) : []);
  };
}

function corner() {
  const [who, rating, change] = [h("div"), h("b"), h("span", { class: "change" })];
  const [run, bar] = [h("small"), h("progress", { "aria-hidden": "true" })];
  const avatar = h("div");
  const element = h("div", { class: "corner" }, avatar, who, h("p", {}, rating, change), bar, run);
  const showName = whenChanged((/** @type {Pick<Racer, "player" | "name" | "bot">} */ it) =>
    fill(who, playerLink(it.player, { name: it.name, bot: it.bot })),
  );
  const showFace = whenChanged((/** @type {Named & {mood: "won" | "lost" | "calm"}} */ it) =>
    fill(avatar, playerFace(it, it.mood)),
  );
  /** @param {Racer | undefined} racer @param {RaceState} race */
  function show(racer, race) {
    element.hidden = !racer;
    if (!racer) return;
    const { player, name, bot, face, ladder_bot, rating_change, progress, status } = racer;
    showName({ player, name, bot });
    setText(rating, describeRating(racer));
    setText(change, rating_change === undefined ? "" : describeChange(rating_change));
    change.dataset.sign = `${Math.sign(rating_change ?? 0)}`;
    setText(run, describeRun(racer));
    [bar.value, element.dataset.ended] = [progress, status];
    const outcome = race.winner?.id === player ? "won" : "lost";
    const mood = race.winner ? outcome : "calm";
    showFace({ mood, player, name, bot, face, ladder_bot });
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

/** @param {RaceState} race */
function isDecided({ status, winner }) {
  return status === "finished" || Boolean(winner);
}

/** @param {RaceState} state @returns {(Control | false | undefined)[]} */
function controls(state) {
  const { race, over, players } = state;
  const own = ownSeat(state);
  const bothHere = own && players.length === 2 && !players.some(isGone);
  const onward = onwardControl(state);
  // Against a bot, the way onward is a rematch unless a win has opened the next.
  const offered = !players.some(({ ladder_bot }) => ladder_bot) || opensNext(state);
  const mayRematch = isDecided(state) && !over && bothHere && !own.wants_rematch && offered;
  const leads = mayRematch && !opensNext(state);
  const done = isDecided(state) || own?.time_ms !== undefined;
  return [
    mayRematch && {
      label: t("races.rematch"),
      press: () => changeRace({ type: "start_race", race }),
      tone: leads ? "primary" : "",
    },
    own && done && { ...onward, tone: leads ? "" : "primary" },
    own && done && !over && { label: t("races.leave"), press: () => leaveRace(race) },
    !own && { label: t("ui.copy_link"), press: () => copyLink(fullAddress("race", { race })) },
  ];
}

/** @param {RaceState} race */
function opensNext(race) {
  return race.next_bot && ownSeat(race)?.score ? race.next_bot : undefined;
}

/** The next match. The server gives up the seat in this one. @param {RaceState} state @returns {Control} */
export function onwardControl(state) {
  const { race, level, players } = state;
  const [bot, next] = [players.find((it) => it.ladder_bot)?.ladder_bot, opensNext(state)];
  if (bot) {
    const label = next ? t("matches.next_bot", { name: next.name }) : t("matches.try_again");
    return { label, press: () => search.playBot(level, next?.bot ?? bot) };
  }
  function seek() {
    forgetSeat(race);
    search.start(level);
    navigate(address("races"));
  }
  return { label: t("matches.next_opponent"), press: seek };
}
