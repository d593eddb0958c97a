/** @import { Visit } from "../lib/navigation.js" */
/** @import { PuzzleRecord, PuzzleResult } from "../protocol.js" */
import { rememberQuery } from "../lib/navigation.js";
import { language, t } from "../lib/words.js";
import { fetchRecord, shownRating } from "./puzzle-record.js";
import { puzzleScreen } from "./puzzle-screen.js";

const signed = new Intl.NumberFormat(language, { signDisplay: "exceptZero" });

/** Rated puzzles. The address names the one that is asked, so a reload keeps it. @param {Visit} visit */
export default function puzzles(visit) {
  const puzzle = visit.query.get("puzzle");
  /** @type {PuzzleRecord | undefined} */
  let record;
  const showScore = puzzleScreen(visit, {
    title: t("puzzles.title"),
    back: t("app.learn"),
    wanted: {},
    first: puzzle ? { puzzle } : undefined,
    posed: ({ puzzle }) => rememberQuery({ puzzle }),
    answered(result) {
      rememberQuery({});
      refresh();
      return remarkOn(result);
    },
    score: () => record && scoreOf(record),
  });
  async function refresh() {
    record = (await fetchRecord(visit.signal)) ?? record;
    showScore();
  }
  refresh();
}

/** @param {PuzzleResult} result */
function remarkOn(result) {
  const { repeated, change, puzzle_rating: rating } = result;
  if (repeated) return t("puzzles.repeated");
  if (change === undefined || rating === undefined) return "";
  return t("puzzles.rated", { own: shownRating(result), change: signed.format(change), rating });
}

/** @param {PuzzleRecord} record */
function scoreOf(record) {
  const [rating, { solved: right, tried }] = [shownRating(record), record];
  return {
    summary: t("puzzles.your_rating", { rating }),
    figures: {
      [t("puzzles.rating")]: rating,
      [t("coach.record.right")]: t("coach.record.score", { right, tried }),
    },
  };
}
