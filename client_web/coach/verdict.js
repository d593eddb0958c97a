/** @import { Frame } from "../game/frame.js" */
/** @import { GameSession } from "../game/session.js" */
/** @import { Review } from "../protocol.js" */
import { argumentMarks } from "../board/marks.js";
import { connection } from "../net/connection.js";
import { fill, h } from "../ui/dom.js";

/** A player who restarts sooner than this would never read it, so it is not worked out. */
const LINGER_MS = 500;

/**
 * Says whether the player's losing click was a blunder or bad luck, and draws the better move.
 * @param {GameSession} session @param {Frame} frame @param {HTMLElement} line @param {AbortSignal} signal
 */
export async function judgeLoss({ state, seated }, frame, line, signal) {
  if (!seated || state?.status !== "lost" || state.result?.bbbv === undefined) return;
  await new Promise((resume) => setTimeout(resume, LINGER_MS));
  if (signal.aborted) return;
  // Nobody asked for this, so a failure is not worth a notice. The replay's screen would tell.
  const review = await connection
    .ask({ type: "review", game: state.game }, "review")
    .catch(() => {});
  if (!review || signal.aborted) return;
  fill(line, review.text, " ", drillLink(review.drill));
  const betterMove = argumentMarks(review).filter(({ tone }) => tone !== "mine");
  const unexploded = betterMove.filter(({ x, y }) => `${[x, y]}` !== `${review.cell}`);
  frame.board.mark("verdict", unexploded);
  frame.say(review.text);
}

/** @param {Review["drill"]} pattern */
export function drillLink(pattern) {
  return pattern && h("a", { href: `#/drill/${pattern}` }, `Practise “${pattern}”`);
}
