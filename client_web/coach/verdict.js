/** @import { Board } from "../board/board.js" */
/** @import { GamePanel } from "../game/panel.js" */
/** @import { GameSession } from "../game/session.js" */
/** @import { Review } from "../protocol.js" */
import { LOOKS, marksAt } from "../board/marks.js";
import { address } from "../lib/addresses.js";
import { sleep } from "../lib/timers.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { fill, h } from "../ui/dom.js";
import { button, linkButton } from "../ui/widgets.js";
import { asShown, findingMarks, whenTurned } from "./finding.js";
import { DRILLS } from "./patterns.js";

/** No review is asked for if the player restarts within this time. */
const LINGER_MS = 500;

/**
 * Once the player's game is lost, says why and offers the better move. That includes a game which
 * was lost before this visit, so the verdict survives Back and a reload.
 * @param {GameSession} session @param {GamePanel} panel @param {AbortSignal} signal
 */
export function judgeLoss(session, panel, signal) {
  if (session.offline) return;
  let asked = false;
  session.changed.on(async ({ ended }) => {
    const { state, seated } = session;
    if (asked || !seated || state?.status !== "lost" || state.result?.bbbv === undefined) return;
    asked = true;
    if (ended) await sleep(LINGER_MS);
    if (signal.aborted) return;
    // The player did not ask for this, so a failure shows no notice.
    const review = await connection
      .askWithRetry({ type: "review", game: state.game }, "review", signal)
      .catch(() => {});
    if (!review || signal.aborted) return;
    const isPuzzle = review.reason && !state.rules.shared && !state.rules.imported;
    showVerdict(review, panel, signal, Boolean(isPuzzle));
  }, signal);
}

/**
 * @param {Review} review @param {GamePanel} panel @param {AbortSignal} signal
 * @param {boolean} withhold Whether the better move waits, so that the player can look for it.
 */
function showVerdict(review, panel, signal, withhold) {
  const { board } = panel;
  const exact = () => asShown(review.text_phrase, review.text, board);
  const write = () => fill(panel.analysis, exact(), " ", drillLink(review.drill));
  const plain = plainly(review, board);
  if (plain) {
    write();
    whenTurned(panel, write, signal);
  }
  // Where the mine was certain, the only circled numbers are those that prove it.
  const { proved_by: numbers } = review;
  const clues = marksAt(numbers ?? [], LOOKS.clue);
  function showAll() {
    const betterMove = findingMarks(review, board).filter(({ tone }) =>
      numbers ? tone === "safe" : tone !== "mine",
    );
    const unexploded = betterMove.filter(({ x, y }) => `${[x, y]}` !== `${review.cell}`);
    board.mark("verdict", [...unexploded, ...clues]);
    fill(panel.verdict, plain ?? exact());
    panel.say(exact());
    return unexploded;
  }
  if (!withhold) return showAll();
  const cause = numbers || review.drill === "chord" ? plain : t("puzzles.needless");
  const find = linkButton(t("puzzles.find_better"), address("mistakes", { game: review.game }));
  const show = button(t("puzzles.show_better"), () => {
    panel.spotlight(showAll());
    panel.focus();
  });
  fill(panel.verdict, cause, " ", h("span", { class: "cluster" }, find, show));
  board.mark("verdict", clues);
  panel.say(cause ?? "");
}

/** The verdict without odds, places or names of patterns. @param {Review} review @param {Board} board */
function plainly({ verdict, drill, poor_guess, proved_by }, board) {
  if (proved_by) return `${t("coach.plain.certain")} ${proof(proved_by, board)}`;
  if (verdict === "blunder") {
    return drill === "chord" ? t("coach.plain.chord") : t("coach.plain.needless");
  }
  if (verdict !== "bad_luck") return undefined;
  return poor_guess ? t("coach.plain.poor_guess") : t("coach.plain.bad_luck");
}

/** @param {[number, number][]} numbers @param {Board} board */
function proof(numbers, board) {
  if (numbers.length !== 1)
    return numbers.length ? t("coach.plain.numbers") : t("coach.plain.total");
  return t("coach.plain.one_number", { count: +board.characters[board.index(...numbers[0])] });
}

/** @param {Review["drill"]} pattern */
export function drillLink(pattern) {
  const drill = DRILLS.find(({ name }) => name === pattern);
  if (!drill) return undefined;
  const href = address("drill", { pattern: drill.name });
  return h("a", { href }, t("coach.practise", { pattern: drill.short }));
}
