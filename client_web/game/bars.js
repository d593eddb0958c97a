import { t } from "../lib/words.js";
import { h, setText } from "../ui/dom.js";
import { percent } from "../ui/format.js";
import { KeyedList } from "../ui/keyed-list.js";
import { badge, playerName } from "../ui/widgets.js";

/**
 * @typedef {object} PlayerProgress
 * @property {string} player
 * @property {string} name
 * @property {boolean} [bot]
 * @property {import("../ui/looks.js").Named} [person] Whose face to show.
 * @property {number} progress
 * @property {string} status
 * @property {string} [detail] In place of the percentage.
 * @property {boolean} [own]
 */

/** How far each player has got. Where room is short, it keeps the first few and one's own. @param {AbortSignal} signal */
export function progressBars(signal) {
  const list = h("ol", { class: "bars", "aria-label": t("game.progress") });
  return new KeyedList(list, ({ player }) => player, bar, signal);
}

/** @param {PlayerProgress} player */
function bar(player) {
  const [meter, figure] = [h("progress", { "aria-hidden": "true" }), h("span", { class: "note" })];
  const standing = h("span", { class: "cluster" }, player.bot && badge(t("ui.bot")), figure);
  const parts = [playerName({ ...player.person, name: player.name, bot: false }), standing, meter];
  const element = h("li", { class: player.own && "own" }, parts);
  /** @param {PlayerProgress} now */
  function update({ progress, status, detail }) {
    meter.value = progress;
    element.dataset.ended = status;
    setText(figure, detail ?? percent(progress));
  }
  return { element, update };
}
