/** @import { RaceState } from "../protocol.js" */
import { every } from "../lib/timers.js";
import { t } from "../lib/words.js";
import { h, setText } from "../ui/dom.js";
import { duration } from "../ui/format.js";

const TICK_MS = 100;
const HOUR_MS = 3_600_000;

/** Such as "4:05", rounded up. @param {number} ms */
function timeLeft(ms) {
  if (ms >= HOUR_MS) return duration(ms);
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

/** Counts down to whatever a race does next. @param {AbortSignal} signal */
export function raceClock(signal) {
  const [label, figure] = [h("small"), h("b")];
  const element = h("div", { class: "race-clock", role: "timer", hidden: true }, label, figure);
  let due = 0;
  const draw = () => setText(figure, timeLeft(due - performance.now()));
  every(TICK_MS, draw, signal);
  /** @param {RaceState} race */
  function show({ status, starts_in_ms, ends_in_ms, next_in_ms }) {
    const ms = starts_in_ms ?? ends_in_ms ?? next_in_ms;
    const labels = {
      lobby: t("races.starts_in"),
      countdown: t("races.starts_in"),
      running: t("races.time_left"),
      finished: t("races.next_round_in"),
    };
    element.hidden = ms === undefined;
    due = performance.now() + (ms ?? 0);
    setText(label, labels[status]);
    draw();
  }
  return { element, show };
}

/** The last seconds before a round, large. @param {(count: string) => void} counted @param {AbortSignal} signal */
export function countdown(counted, signal) {
  const element = h("div", { class: "countdown", "aria-hidden": "true", hidden: true });
  let startsAt = 0;
  function draw() {
    const count = `${Math.max(1, Math.ceil((startsAt - performance.now()) / 1000))}`;
    if (element.hidden || element.textContent === count) return;
    element.replaceChildren(h("span", {}, count));
    counted(count);
  }
  every(TICK_MS, draw, signal);
  /** @param {RaceState} race */
  function show({ starts_in_ms }) {
    element.hidden = starts_in_ms === undefined;
    startsAt = performance.now() + (starts_in_ms ?? 0);
    draw();
  }
  return { element, show };
}
