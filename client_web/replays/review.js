/** @import { Frame } from "../game/frame.js" */
/** @import { Mark, Review } from "../protocol.js" */
/** @import { TimePicture } from "./time-picture.js" */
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
 * Asks for the coach's review and for where the time went, and pins their moments on the timeline.
 * Choosing one stops the replay just before that move, with the proof or the better move drawn.
 * @param {string} game
 * @param {{frame: Frame, controls: PlayerControls, timeline: HTMLElement, picture: TimePicture}} screen
 * @param {URLSearchParams} query Its `move` is the moment to open at, and `part` says which of them.
 * @param {AbortSignal} signal
 */
export function showReview(game, { frame, controls, timeline, picture }, query, signal) {
  const body = h("div", { class: "stack" });
  const time = h("div", { class: "stack time" });
  const panel = card(t("replays.review"), body, time);
  panel.classList.add("review");
  // Beside the board on the left, where a wide screen has room; under it on a phone.
  const wide = matchMedia("(width >= 1000px), (orientation: landscape)");
  const place = () => (wide.matches ? frame.lead.append(panel) : frame.aside.prepend(panel));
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
    picture.hide();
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
  const legend = h("p", { class: "note" });
  /** @param {Moment[]} moments */
  function addPins(moments) {
    timeline.append(...moments.map((moment) => pin(moment, controls.lengthMs, goTo, frame)));
    if (moments.length) fill(legend, t("replays.legend"));
  }

  async function load() {
    fill(body, h("p", { class: "note" }, t("replays.reviewing")));
    try {
      const review = await connection.ask({ type: "review", game }, "review");
      if (signal.aborted) return;
      const moments = momentsOf(review, controls.lengthMs);
      addPins(moments.filter(({ kind }) => kind !== "hesitation"));
      explain([review], review.drill);
      const last = moments.find(({ kind }) => kind === "loss");
      fill(
        body,
        explanation,
        last && button(t("replays.show_last_click"), () => goTo(last)),
        legend,
        !review.complete && h("p", { class: "note" }, t("replays.review_incomplete")),
      );
      if (last && query.get("move") === `${last.move}` && !query.has("part")) goTo(last);
      loadTime(moments.filter(({ kind }) => kind === "hesitation"));
    } catch (error) {
      fill(body, h("p", { class: "note" }, messageOf(error)), button(t("ui.try_again"), load));
    }
  }

  /** @param {Moment[]} waits The review's longest waits. A slow moment says more about the same move. */
  async function loadTime(waits) {
    try {
      const spent = await connection.ask({ type: "time_spent", game }, "time_spent");
      if (signal.aborted) return;
      const { band, sums } = picture.show(spent, controls.lengthMs, (it) => {
        goTo(asWait(it));
        // The sums may be a long way down from the proof and its words.
        for (const part of [explanation, frame.hud.middle])
          part.scrollIntoView({ block: "nearest" });
      });
      controls.scrubber.before(band);
      fill(time, sums);
      const slow = spent.moments.filter((it) => it.slow).map(asWait);
      const others = waits.filter(({ move }) => !slow.some((it) => it.move === move));
      addPins([...slow, ...others].sort((a, b) => a.move - b.move));
      const asked = spent.moments.find(
        ({ move, part }) => query.get("move") === `${move}` && query.get("part") === part,
      );
      if (asked) goTo(asWait(asked));
    } catch (error) {
      const again = button(t("ui.try_again"), () => loadTime(waits));
      fill(time, h("p", { class: "note" }, messageOf(error)), again);
    }
  }
  load();
}

/** @param {Omit<Moment, "kind">} moment @returns {Moment} */
function asWait(moment) {
  return { ...moment, kind: "hesitation" };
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
