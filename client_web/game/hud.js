/** @import { Clock } from "./clock.js" */

import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { h, setText } from "../ui/dom.js";
import { face } from "../ui/face.js";
import { seconds } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { Leds } from "./leds.js";

const SLOW_MS = 200;

/** The bar over a board: the mine counter, something in the middle, and the clock. */
export class Hud {
  middle = h("div", { class: "middle" });
  #counter = h("span", { class: "counter" }, "0");
  #time = h(
    "span",
    { role: "timer", "aria-live": "off", "aria-label": t("game.seconds") },
    seconds(0),
  );
  #counterLeds = new Leds();
  #timeLeds = new Leds();
  #frame = 0;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const unit = h("span", { class: "unseen" }, t("game.mines_left_unit"));
    this.element = h(
      "div",
      { class: "hud" },
      h("div", { class: "gauge" }, icon("flag"), this.#counter, unit, this.#counterLeds.element),
      this.middle,
      h(
        "div",
        { class: "gauge" },
        this.#time,
        icon("clock"),
        icon("pause"),
        this.#timeLeds.element,
      ),
    );
    signal.addEventListener("abort", () => cancelAnimationFrame(this.#frame));
  }

  get reading() {
    return t("game.reading", {
      seconds: `${this.#time.textContent}`,
      count: Number(this.#counter.textContent),
    });
  }

  /** @param {number} minesLeft @param {Pick<Clock, "ms" | "running">} clock */
  show(minesLeft, clock) {
    setText(this.#counter, String(minesLeft));
    this.#counterLeds.show(minesLeft);
    cancelAnimationFrame(this.#frame);
    const tick = () => {
      const { ms } = clock;
      setText(this.#time, seconds(ms));
      this.#timeLeds.show(Math.floor(ms / 10) / 100, 2);
      if (clock.running) this.#frame = requestAnimationFrame(tick);
    };
    tick();
  }
}

/** The round trip to the server, while it is slow or there is none. @param {AbortSignal} signal */
export function delayMeter(signal) {
  const meter = h("span", { class: "delay", title: t("game.round_trip") });
  function show() {
    const { online, trouble, delayMs = 0 } = connection;
    setText(meter, online ? t("ui.milliseconds", { ms: Math.ceil(delayMs) }) : t("game.offline"));
    meter.dataset.link = online ? "slow" : "down";
    meter.hidden = online ? delayMs <= SLOW_MS : !trouble;
  }
  connection.changed.on(show, signal);
  show();
  return meter;
}

/** For the middle of the bar. Its screen binds F2 to the same. @param {string} label @param {() => void} onclick */
export function restartButton(label, onclick) {
  const attributes = {
    class: "button again restart",
    title: label,
    "aria-keyshortcuts": "F2",
    onclick,
  };
  return h("button", attributes, face(), h("span", {}, label));
}
