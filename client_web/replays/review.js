/** @import { Frame } from "../game/frame.js" */
/** @import { Mark, Review } from "../protocol.js" */
/** @import { PlayerControls } from "./player-controls.js" */
import { marksAt } from "../board/marks.js";
import { asShown, findingMarks, whenTurned } from "../coach/finding.js";
import { drillLink } from "../coach/verdict.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { fill, h } from "../ui/dom.js";
import { messageOf, seconds } from "../ui/format.js";
import { button, card } from "../ui/widgets.js";

/** @typedef {Pick<Mark, "move" | "ms" | "cell" | "text" | "text_phrase" | "reason" | "waited_ms"> & Pick<Review, "guess"> & {kind: string}} Moment */

/**
 * Asks for the coach's review, and pins its moments on the timeline. Choosing one stops the replay
 * just before that move, with the better move drawn.
 * @param {string} game @param {Frame} frame @param {PlayerControls} controls
 * @param {HTMLElement} timeline @param {AbortSignal} signal
 */
export function showReview(game, frame, controls, timeline, signal) {
  const body = h("div", { class: "stack" });
  const panel = card(t("replays.review"), body);
  panel.classList.add("review");
  // Beside the board on the left, where a wide screen has room; under it on a phone.
  const wide = matchMedia("(width >= 1000px), (orientation: landscape)");
  const place = () => (wide.matches ? frame.lead : frame.aside).append(panel);
  wide.addEventListener("change", place, { signal });
  place();

  /** @param {Moment} moment */
  function goTo(moment) {
    const { move, cell, reason } = moment;
    controls.stopAt(moment.ms, move);
    const clicked = marksAt([cell], {
      tone: "last",
      color: "var(--accent)",
      says: t("replays.next_move"),
    });
    frame.board.mark("review", [...findingMarks(moment, frame.board), ...clicked]);
    frame.spotlight(clicked);
    explain([moment, reason], reason?.pattern);
  }

  let redraw = () => {};
  whenTurned(frame, () => redraw(), signal);

  /** @param {(Pick<Mark, "text" | "text_phrase"> | undefined)[]} parts @param {Review["drill"]} drill */
  function explain(parts, drill) {
    redraw = () => {
      const texts = parts.flatMap(
        (it) => it && [asShown(it.text_phrase, it.text, frame.board), " "],
      );
      fill(explanation, texts, drillLink(drill));
    };
    redraw();
  }

  const explanation = h("p", { role: "status" });
  async function load() {
    fill(body, h("p", { class: "note" }, t("replays.reviewing")));
    try {
      const review = await connection.ask({ type: "review", game }, "review");
      const moments = momentsOf(review, controls.lengthMs);
      timeline.append(...moments.map((moment) => pin(moment, controls.lengthMs, goTo, frame)));
      explain([review], review.drill);
      const last = moments.find(({ kind }) => kind === "loss");
      fill(
        body,
        explanation,
        last && button(t("replays.show_last_click"), () => goTo(last)),
        moments.length > 0 && h("p", { class: "note" }, t("replays.legend")),
        !review.complete && h("p", { class: "note" }, t("replays.review_incomplete")),
      );
    } catch (error) {
      fill(body, h("p", { class: "note" }, messageOf(error)), button(t("ui.try_again"), load));
    }
  }
  load();
}

/** @type {Record<string, string>} */
const SIGNS = { needless_guess: "!", forced_guess: "?", hesitation: "…", loss: "×" };

/** @param {Review} review @param {number} endMs @returns {Moment[]} */
function momentsOf({ marks, move, cell, text, text_phrase, reason, guess }, endMs) {
  if (move === undefined || !cell) return marks;
  const others = marks.filter((mark) => mark.move !== move || mark.kind === "hesitation");
  return [...others, { kind: "loss", move, ms: endMs, cell, text, text_phrase, reason, guess }];
}

/** @param {Moment} moment @param {number} lengthMs @param {(moment: Moment) => void} goTo @param {Frame} frame */
function pin(moment, lengthMs, goTo, { board }) {
  const { kind, ms, waited_ms = 0 } = moment;
  const text = asShown(moment.text_phrase, moment.text, board);
  const label = t("replays.moment", { seconds: seconds(ms), text });
  const attributes = { class: `pin ${kind}`, "aria-label": label, title: label };
  const element = h("button", { ...attributes, onclick: () => goTo(moment) }, SIGNS[kind]);
  // A wait is pinned at its middle, clear of the guess that may end it.
  element.style.setProperty("--at", String((ms - waited_ms / 2) / (lengthMs || 1)));
  return element;
}
