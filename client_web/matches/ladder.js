/** The ladder of bots on the Race screen. */
/** @import { RankedLevel } from "../game/levels.js" */
/** @import { Rung } from "../protocol.js" */
import { LEVEL_NAMES, RANKED_LEVELS } from "../game/levels.js";
import { AbortSequence } from "../lib/abort-sequence.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { fill, h, stylesheet } from "../ui/dom.js";
import { decimal, messageOf } from "../ui/format.js";
import { BOT_LOOKS } from "../ui/looks.js";
import { portrait } from "../ui/portrait.js";
import { oneAtATime } from "../ui/presses.js";
import { loading } from "../ui/states.js";
import { button, card, field } from "../ui/widgets.js";
import { preferences } from "./preferences.js";
import { search } from "./search.js";

const styled = stylesheet(import.meta.resolve("./ladder.css"));

/** @param {RankedLevel} level @param {AbortSignal} signal */
export async function readLadder(level, signal) {
  const { bots } = await connection.askAsPlayer({ type: "ladder", level }, "ladder", signal);
  return { bots, next: bots.findLast(({ open }) => open) };
}

/** @param {AbortSignal} signal */
export function ladderCard(signal) {
  const [body, readings] = [h("div", { class: "stack" }, loading()), new AbortSequence(signal)];
  let chosen = /** @type {RankedLevel} */ (preferences.read().level);

  /** @param {RankedLevel} level */
  async function show(level) {
    chosen = level;
    const reading = readings.next();
    try {
      const [{ bots, next }] = await Promise.all([readLadder(level, reading), styled]);
      if (reading.aborted) return;
      const rungs = bots.map((bot) => h("li", {}, rung(bot, level, bot === next)));
      const topped = next?.beaten && h("p", {}, t("matches.ladder_topped"));
      fill(body, h("ol", { class: "ladder" }, rungs), topped);
    } catch (error) {
      if (reading.aborted) return;
      const anyway = button(t("matches.race_bot"), () => search.playBot(level));
      fill(body, h("p", { class: "note" }, messageOf(error)), h("div", {}, anyway));
    }
  }
  const options = RANKED_LEVELS.map((level) =>
    h("option", { value: level, selected: level === chosen }, LEVEL_NAMES[level]),
  );
  function onchange() {
    const level = RANKED_LEVELS[levels.selectedIndex];
    preferences.write({ level });
    show(level);
  }
  const levels = h("select", { onchange }, options);
  const lead = h(
    "div",
    { class: "cluster ladder-lead" },
    h("p", {}, t("matches.ladder_lead")),
    field(t("matches.ladder_level"), levels),
  );
  connection.whenOnline(() => show(chosen), signal);
  return card(t("matches.ladder"), lead, body);
}

/** @param {Rung} card @param {RankedLevel} level @param {boolean} isNext */
function rung({ bot, name, time_ms, open, beaten }, level, isNext) {
  const look = BOT_LOOKS[bot];
  const seconds = decimal(time_ms / 1000, time_ms % 1000 ? 1 : 0);
  const waiting = open ? t("matches.ladder_race") : t("matches.ladder_closed");
  return h(
    "button",
    {
      type: "button",
      class: isNext && !beaten && "next",
      disabled: !open,
      onclick: oneAtATime(() => search.playBot(level, bot)),
    },
    look && portrait(look, beaten ? "lost" : "calm"),
    h("b", { translate: "no" }, name),
    h("span", {}, t("matches.ladder_time", { seconds })),
    h("small", {}, beaten ? t("matches.ladder_beaten") : waiting),
  );
}
