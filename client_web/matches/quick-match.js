/** The top of the Race screen: one press to seek, and the search while it lasts. */
/** @import { RankedLevel } from "../game/levels.js" */
/** @import { Rating, Rung } from "../protocol.js" */
import { LEVEL_NAMES, RANKED_LEVELS } from "../game/levels.js";
import { soundToggle } from "../game/sound.js";
import { address } from "../lib/addresses.js";
import { every } from "../lib/timers.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { h, setText, stylesheet } from "../ui/dom.js";
import { controlRow, whenChanged } from "../ui/redraw.js";
import { toggle } from "../ui/widgets.js";
import { followOffers } from "./background.js";
import { readLadder } from "./ladder.js";
import { preferences } from "./preferences.js";
import { describeRating } from "./rating-format.js";
import { search } from "./search.js";

stylesheet(import.meta.resolve("./quick-match.css"));

const TICK_MS = 250;

/** @param {AbortSignal} signal */
export function quickMatch(signal) {
  const tiles = RANKED_LEVELS.map((level) => levelTile(level, showSearch));
  const [news, clock] = [h("span", { role: "status" }), h("b", { role: "timer" })];
  const actions = controlRow(signal);
  const status = h("div", { class: "search" }, h("p", {}, h("i", { class: "sonar" }), news, clock));
  status.append(actions.element);
  const element = h(
    "section",
    { class: "quick-match" },
    h("h2", {}, t("matches.title")),
    h("p", {}, t("matches.lead")),
    h("div", { class: "levels" }, ...tiles.map((it) => it.element)),
    status,
    options(),
  );

  /** @type {Rating[]} */
  let ratings = [];
  /** @type {Partial<Record<RankedLevel, Rung>>} */
  const nextBots = {};
  const readNextBot = whenChanged(async (/** @type {RankedLevel} */ level) => {
    // Without it the offer names no bot, and the server chooses.
    nextBots[level] = (await readLadder(level, signal).catch(() => undefined))?.next;
    draw();
  });
  function draw() {
    const { current } = search;
    for (const { show } of tiles) show(ratings);
    status.hidden = !current;
    if (!current) return;
    const seconds = Math.floor((performance.now() - current.since) / 1000);
    const looking = current.botOffered ? t("matches.alone") : t("matches.looking");
    setText(news, seconds < 0 ? t("matches.delayed") : looking);
    setText(clock, t("ui.seconds", { seconds: Math.abs(seconds) }));
    readNextBot(current.level);
    const next = nextBots[current.level];
    actions.show([
      current.botOffered && {
        label: next ? t("matches.race_named", { name: next.name }) : t("matches.race_bot"),
        press: () => search.playBot(current.level, next?.bot),
        tone: "primary",
      },
      { label: t("matches.play_meanwhile"), href: address("play") },
      { label: t("matches.cancel"), press: () => search.cancel() },
    ]);
  }

  /** On a short screen it begins below the fold, and it grows when a bot is offered. */
  function showSearch() {
    growth.observe(status);
  }
  const growth = new ResizeObserver(() => status.scrollIntoView({ block: "nearest" }));

  async function readRatings() {
    const player = `${connection.player?.id}`;
    ({ ratings } = await connection.askWithRetry({ type: "ratings", player }, "ratings", signal));
    draw();
  }
  // Without them the tiles still work.
  connection.whenOnline(() => readRatings().catch(() => {}), signal);
  search.changed.on(draw, signal);
  every(TICK_MS, () => search.current && draw(), signal);
  draw();
  return element;
}

/** @param {RankedLevel} level @param {() => void} started */
function levelTile(level, started) {
  const [rating, count] = [h("b"), h("small")];
  function onclick() {
    if (search.current?.level === level) return search.cancel();
    preferences.write({ level });
    search.start(level);
    started();
  }
  const label = t("matches.seek_at", { level: LEVEL_NAMES[level] });
  const name = h("span", {}, LEVEL_NAMES[level]);
  const element = h(
    "button",
    { type: "button", "aria-label": label, onclick },
    name,
    rating,
    count,
  );
  /** @param {Rating[]} ratings */
  function show(ratings) {
    const [own, seeking] = [ratings.find((it) => it.level === level), search.counts[level] ?? 0];
    element.ariaPressed = `${search.current?.level === level}`;
    setText(rating, own ? describeRating(own) : t("matches.unrated_yet"));
    const others = seeking - Number(search.current?.level === level);
    count.className = others > 0 ? "waiting" : "";
    setText(
      count,
      others > 0 ? t("matches.seeking_count", { count: others }) : t("matches.or_a_bot"),
    );
    element.setAttribute("aria-description", `${rating.textContent}, ${count.textContent}`);
  }
  return { element, show };
}

function options() {
  /** @param {boolean} challenges */
  function setOffers(challenges) {
    preferences.write({ challenges });
    followOffers();
  }
  return h(
    "div",
    { class: "cluster" },
    soundToggle(),
    toggle(t("matches.take_offers"), preferences.read().challenges, setOffers),
  );
}
