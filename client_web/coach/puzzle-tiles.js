import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { h, setText } from "../ui/dom.js";
import { linkButton } from "../ui/widgets.js";
import { fetchRecord, shownRating } from "./puzzle-record.js";

/** The three ways to solve puzzles, for Learn. @param {AbortSignal} signal */
export function puzzleTiles(signal) {
  const [rating, learned, best] = [0, 1, 2].map(() => h("span", { class: "note" }));
  fetchRecord(signal).then((record) => {
    if (!record) return;
    const { tried, mistakes_learned: count, best_rush: score } = record;
    if (tried) setText(rating, t("puzzles.your_rating", { rating: shownRating(record) }));
    if (count) setText(learned, t("puzzles.learned_count", { count }));
    if (score) setText(best, t("puzzles.rush.your_best", { score }));
  });
  const solve = linkButton(t("puzzles.solve"), address("puzzles"), "primary");
  const practise = linkButton(t("puzzles.practise"), address("mistakes"));
  const rush = linkButton(t("puzzles.rush.play"), address("rush"));
  const tiles = [
    tile(t("puzzles.rated_title"), t("puzzles.text"), solve, rating),
    tile(t("puzzles.mistakes"), t("puzzles.mistakes.text"), practise, learned),
    tile(t("puzzles.rush"), t("puzzles.rush.text"), rush, best),
  ];
  return [h("h2", {}, t("puzzles.title")), h("ul", { class: "tiles" }, tiles)];
}

/** @param {string} title @param {string} text @param {Element[]} foot */
function tile(title, text, ...foot) {
  const parts = [h("h3", {}, title), h("p", {}, text), h("div", { class: "cluster" }, foot)];
  return h("li", { class: "card lesson plain" }, parts);
}
