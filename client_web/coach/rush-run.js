/** @import { RushState } from "../protocol.js" */
import { LOOKS, marksAt } from "../board/marks.js";
import { sound } from "../game/sound.js";
import { AbortSequence } from "../lib/abort-sequence.js";
import { sleep } from "../lib/timers.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { fill, h } from "../ui/dom.js";
import { PuzzleFrame } from "./puzzle-frame.js";

const MOST_MISSES = 3;
/** The verdict stays this long, so the second half of a double click misses the next puzzle. */
const VERDICT_MS = 300;
const WARNING_MS = 30_000;

/**
 * Plays a run to its end, and gives it as it ended.
 * @param {HTMLElement} root @param {RushState} run @param {AbortSignal} visit
 */
export async function playRun(root, run, visit) {
  const lifetime = new AbortSequence(visit);
  const signal = lifetime.next();
  let endsAt = performance.now() + run.left_ms;
  const clock = {
    running: true,
    get ms() {
      return Math.max(0, endsAt - performance.now());
    },
  };
  const tally = h("p", { class: "run-score" });
  const frame = new PuzzleFrame(t("puzzles.rush"), tally, clock, signal);
  fill(root, frame.element);
  if (run.left_ms > WARNING_MS) {
    sleep(run.left_ms - WARNING_MS).then(() => frame.say(t("puzzles.rush.hurry")));
  }

  /** The player's answer, or nothing once the time is up. @param {NonNullable<RushState["board"]>} board @param {string} news @returns {Promise<[number, number] | undefined>} */
  function ask(board, news) {
    return new Promise((resolve) => {
      const timer = setTimeout(() => resolve(undefined), clock.ms);
      /** @param {[number, number]} cell */
      function answer(cell) {
        clearTimeout(timer);
        resolve(cell);
      }
      frame.pose({ ...board, action: "reveal", task: t("puzzles.rush.task") }, answer, news);
    });
  }

  /** @param {[number, number]} [cell] */
  function send(cell) {
    if (!cell) return connection.askWithRetry({ type: "rush" }, "rush", signal);
    const [{ rush, n }, [x, y]] = [run, cell];
    return connection.askWithRetry({ type: "answer_rush", rush, n, x, y }, "rush", signal);
  }

  try {
    let news = "";
    while (run.board) {
      const solved = t("puzzles.rush.score", { score: run.score });
      const misses = t("puzzles.rush.misses", { misses: run.missed.length, most: MOST_MISSES });
      fill(
        tally,
        h("span", {}, solved),
        h("span", { class: run.missed.length > 0 && "missed" }, misses),
      );
      const [before, cell] = [run, await ask(run.board, news)];
      const shown = sleep(VERDICT_MS);
      run = await send(cell);
      endsAt = performance.now() + run.left_ms;
      const [right, missed] = [run.score > before.score, run.missed.length > before.missed.length];
      frame.close(missed ? cell : undefined);
      if (right && cell) frame.board.mark("answer", marksAt([cell], LOOKS.safe));
      if (right || missed) sound(right ? "flag" : "lost");
      news = missed ? t("puzzles.rush.missed", { count: MOST_MISSES - run.missed.length }) : "";
      if (right) news = t("puzzles.rush.solved", { count: run.score });
      await shown;
      signal.throwIfAborted();
    }
    return run;
  } finally {
    lifetime.next();
  }
}
