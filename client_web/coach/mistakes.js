/** @import { Visit } from "../lib/navigation.js" */
/** @import { PosedPuzzle, PuzzleResult } from "../protocol.js" */
import { address } from "../lib/addresses.js";
import { rememberQuery } from "../lib/navigation.js";
import { t } from "../lib/words.js";
import { h } from "../ui/dom.js";
import { empty } from "../ui/states.js";
import { linkButton } from "../ui/widgets.js";
import { fetchRecord, fromNow } from "./puzzle-record.js";
import { puzzleScreen } from "./puzzle-screen.js";

/** The player's fatal clicks and slow moments. `?game=` begins with that game's loss. @param {Visit} visit */
export default function mistakes(visit) {
  const game = visit.query.get("game");
  let summary = "";
  const showScore = puzzleScreen(visit, {
    title: t("puzzles.mistakes"),
    back: t("app.learn"),
    wanted: { own: true },
    first: game ? { game } : undefined,
    posed({ mistake }) {
      summary = mistake === "fatal" ? t("puzzles.from_loss") : t("puzzles.from_wait");
      showScore();
    },
    answered(result, _, puzzle) {
      if (game) rememberQuery({});
      return remarkOn(result, puzzle);
    },
    score: () => ({ summary, figures: {} }),
    async exhausted() {
      const waitMs = (await fetchRecord(visit.signal))?.next_mistake_in_ms;
      const advice =
        waitMs === undefined
          ? t("puzzles.mistakes.text")
          : t("puzzles.next_mistake", { when: fromNow(waitMs) });
      const onward = linkButton(t("puzzles.solve"), address("puzzles"), "primary");
      return empty(t("puzzles.none_waiting"), advice, onward);
    },
  });
}

/** @param {PuzzleResult} result @param {PosedPuzzle} puzzle */
function remarkOn({ returns_in_ms: waitMs }, { game = "" }) {
  const fate =
    waitMs === undefined ? t("puzzles.learned") : t("puzzles.returns", { when: fromNow(waitMs) });
  return [fate, " ", h("a", { href: address("replay", { game }) }, t("puzzles.see_game"))];
}
