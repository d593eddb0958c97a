/** @import { Stage } from "./stage.js" */
import { motionAllowed } from "../ui/motion.js";

/** The speed falls to about a third in this time. It is short, so that play resumes at once. */
const DECAY_MS = 140;
/** The speed at lift-off is taken from the moves within this time before it. */
const SAMPLED_MS = 90;
const PX_PER_MS = { stopped: 0.03, tooFastToAim: 0.25 };

/** Lets a pan run on for a moment after the finger lifts. */
export class Glide {
  #stage;
  /** @type {{x: number, y: number, timeStamp: number}[]} */
  #path = [];
  #frame = 0;
  #speed = 0;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  /** @param {PointerEvent} event */
  follow({ x, y, timeStamp }) {
    this.#path = [...this.#recent(timeStamp), { x, y, timeStamp }];
  }

  /** @param {PointerEvent} event */
  release({ timeStamp }) {
    const path = this.#recent(timeStamp);
    const [first, last] = [path[0], path[path.length - 1]];
    if (!first || last.timeStamp === first.timeStamp || !motionAllowed()) return;
    const ms = last.timeStamp - first.timeStamp;
    this.#run((last.x - first.x) / ms, (last.y - first.y) / ms, performance.now());
  }

  /** Stops, and tells whether the board was moving too fast for a touch to have been aimed. */
  stop() {
    const fast = this.#speed > PX_PER_MS.tooFastToAim;
    cancelAnimationFrame(this.#frame);
    this.#path = [];
    this.#speed = 0;
    return fast;
  }

  /** @param {number} now */
  #recent(now) {
    return this.#path.filter(({ timeStamp }) => now - timeStamp < SAMPLED_MS);
  }

  /** @param {number} vx @param {number} vy @param {number} since */
  #run(vx, vy, since) {
    this.#speed = Math.hypot(vx, vy);
    if (this.#speed < PX_PER_MS.stopped) return;
    this.#frame = requestAnimationFrame(() => {
      const { element } = this.#stage;
      const { scrollLeft, scrollTop } = element;
      const now = performance.now();
      const kept = Math.exp((since - now) / DECAY_MS);
      this.#stage.pan(vx * DECAY_MS * (1 - kept), vy * DECAY_MS * (1 - kept));
      // An edge ends the glide along its own axis.
      const [across, down] = [element.scrollLeft !== scrollLeft, element.scrollTop !== scrollTop];
      this.#run(across ? vx * kept : 0, down ? vy * kept : 0, now);
    });
  }
}
