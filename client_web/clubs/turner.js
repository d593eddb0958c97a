import { t } from "../lib/words.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/widgets.js";

/**
 * The heading of a week or a season, between the ways to the one before and the one after.
 * @param {string} title @param {string} note @param {number} number @param {number} last
 * @param {(to: number) => unknown} turn
 */
export function turner(title, note, number, last, turn) {
  /** @param {string} label @param {number} to */
  function step(label, to) {
    const control = button(label, () => turn(to), "quiet");
    control.disabled = to < 1 || to > last;
    control.toggleAttribute("data-repeats");
    return control;
  }
  return h(
    "header",
    { class: "club-turner" },
    h("div", {}, h("h2", {}, title), h("p", { class: "note" }, note)),
    last > 1 && [step(t("ui.previous"), number - 1), step(t("ui.next"), number + 1)],
  );
}
