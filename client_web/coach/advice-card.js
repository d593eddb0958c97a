/** @import { Child } from "../ui/dom.js" */
import { t } from "../lib/words.js";
import { h } from "../ui/dom.js";

/** Something that the coach says. @param {Child} text @param {Child} actions @param {"advice" | "won" | "lost"} [tone] */
export function adviceCard(text, actions, tone = "advice") {
  return h(
    "section",
    { class: `result ${tone}`, "aria-label": t("coach.name") },
    h("p", {}, text),
    h("div", { class: "cluster" }, actions),
  );
}
