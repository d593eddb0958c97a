/** @import { Frame } from "../game/frame.js" */
/** @import { GameSession } from "../game/session.js" */
/** @import { Review } from "../protocol.js" */
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { fill, h } from "../ui/dom.js";
import { asShown, findingMarks, whenTurned } from "./finding.js";
import { DRILLS } from "./patterns.js";

/** No review is asked for if the player restarts within this time. */
const LINGER_MS = 500;

/**
 * Once the player's game is lost, says why and draws the better move. That includes a game which
 * was lost before this visit, so the verdict survives Back and a reload.
 * @param {GameSession} session @param {Frame} frame @param {HTMLElement} line @param {AbortSignal} signal
 */
export function judgeLoss(session, frame, line, signal) {
  let asked = false;
  session.changed.on(async ({ ended }) => {
    const { state, seated } = session;
    if (asked || !seated || state?.status !== "lost" || state.result?.bbbv === undefined) return;
    asked = true;
    if (ended) await new Promise((resume) => setTimeout(resume, LINGER_MS));
    if (signal.aborted) return;
    // The player did not ask for this, so a failure shows no notice.
    const review = await connection
      .askWithRetry({ type: "review", game: state.game }, "review", signal)
      .catch(() => {});
    if (review && !signal.aborted) showVerdict(review, frame, line, signal);
  }, signal);
}

/** @param {Review} review @param {Frame} frame @param {HTMLElement} line @param {AbortSignal} signal */
function showVerdict(review, frame, line, signal) {
  const text = () => asShown(review.text_phrase, review.text, frame.stage);
  const write = () => fill(line, text(), " ", drillLink(review.drill));
  write();
  whenTurned(frame, write, signal);
  const betterMove = findingMarks(review, frame.board).filter(({ tone }) => tone !== "mine");
  const unexploded = betterMove.filter(({ x, y }) => `${[x, y]}` !== `${review.cell}`);
  frame.board.mark("verdict", unexploded);
  frame.say(text());
}

/** @param {Review["drill"]} pattern */
export function drillLink(pattern) {
  const drill = DRILLS.find(({ name }) => name === pattern);
  if (!drill) return undefined;
  const href = address("drill", { pattern: drill.name });
  return h("a", { href }, t("coach.practise", { pattern: drill.short }));
}
