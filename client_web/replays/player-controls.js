/** @import { Playback } from "../game/playback.js" */
import { t } from "../lib/words.js";
import { fill, h } from "../ui/dom.js";
import { seconds } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { onKeys } from "../ui/shortcuts.js";
import { segmented } from "../ui/widgets.js";

const SPEEDS = Object.fromEntries(
  [0.5, 1, 2, 4].map((speed) => [`${speed}×`, t("replays.times", { speed })]),
);

/** Plays one or more playbacks against one clock: play, pause, step, scrub and speed. */
export class PlayerControls {
  ms = 0;
  #playbacks;
  #draw;
  #speed = 1;
  #frame = 0;
  #toggle;

  /** @param {Playback[]} playbacks @param {() => void} draw @param {AbortSignal} signal */
  constructor(playbacks, draw, signal) {
    this.#playbacks = playbacks;
    this.#draw = draw;
    this.lengthMs = Math.max(...playbacks.map(({ timeMs }) => timeMs));
    const toggle = () => (this.#frame ? this.pause() : this.play());
    const [back, forward] = [() => this.#step(-1), () => this.#step(1)];
    /** @param {string} label @param {() => void} onclick @param {Element} [drawing] */
    const key = (label, onclick, drawing) =>
      h(
        "button",
        { class: "button again", "data-repeats": true, "aria-label": label, title: label, onclick },
        drawing,
      );
    this.#toggle = key(t("replays.play"), toggle);
    this.buttons = [
      key(t("replays.step_back"), back, icon("back")),
      this.#toggle,
      key(t("replays.step_forward"), forward, icon("forward")),
    ];
    this.scrubber = h("input", { type: "range", max: this.lengthMs, step: "any", value: 0 });
    this.scrubber.ariaLabel = t("replays.position");
    this.scrubber.addEventListener("input", () => this.#scrub(this.scrubber.valueAsNumber));
    this.speeds = segmented(t("replays.speed"), SPEEDS, "1×", (speed) => {
      this.#speed = Number.parseFloat(speed);
    });
    onKeys({ " ": toggle, k: toggle, j: back, l: forward }, signal);
    signal.addEventListener("abort", () => this.pause());
  }

  /** Starts playing, unless the viewer asks for less motion. */
  begin() {
    this.#scrub(0);
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) this.play();
  }

  play() {
    if (this.ms >= this.lengthMs) this.#seek(0);
    let last = performance.now();
    const tick = () => {
      const now = performance.now();
      // A hidden tab draws no frames, and should not come back at the end.
      this.#seek(Math.min(this.lengthMs, this.ms + Math.min(now - last, 250) * this.#speed));
      last = now;
      if (this.ms < this.lengthMs) this.#frame = requestAnimationFrame(tick);
      else this.pause();
    };
    this.#label(t("replays.pause"), "pause");
    this.#frame = requestAnimationFrame(tick);
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#label(t("replays.play"), "start");
  }

  /** Stops at a time, with so many moves of the first playback played. @param {number} ms @param {number} played */
  stopAt(ms, played) {
    this.pause();
    this.#seek(ms, played);
  }

  /** @param {number} by */
  #step(by) {
    const [playback] = this.#playbacks;
    const { times, timeMs } = playback;
    const played = Math.max(0, Math.min(times.length, playback.played + by));
    this.stopAt(played === times.length ? timeMs : Math.max(0, times[played - 1] ?? 0), played);
  }

  /** @param {number} ms */
  #scrub(ms) {
    this.pause();
    this.#seek(ms);
  }

  /** @param {number} ms @param {number} [played] For the first playback, as moves can share a millisecond. */
  #seek(ms, played) {
    this.ms = this.scrubber.valueAsNumber = ms;
    this.scrubber.ariaValueText = t("replays.position_seconds", { seconds: seconds(ms) });
    for (const [at, playback] of this.#playbacks.entries()) {
      playback.seek((at === 0 ? played : undefined) ?? playback.playedBy(ms));
    }
    this.#draw();
  }

  /** @param {string} label @param {"start" | "pause"} drawing */
  #label(label, drawing) {
    this.#toggle.ariaLabel = this.#toggle.title = label;
    fill(this.#toggle, icon(drawing));
  }
}
