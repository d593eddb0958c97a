/** @import { Visit } from "../lib/navigation.js" */
import { t } from "../lib/words.js";
import { DrillRecord } from "./drill-record.js";
import { DRILLS } from "./patterns.js";
import { puzzleScreen } from "./puzzle-screen.js";

/** Endless puzzles of one pattern, which is named. @param {Visit} visit */
export default function drill(visit) {
  const lesson = DRILLS.find(({ name }) => name === visit.params.pattern);
  if (!lesson) throw new Error(t("coach.drill.missing"));
  const record = new DrillRecord(lesson.name);
  puzzleScreen(visit, {
    title: t("coach.drill.title", { pattern: lesson.title }),
    back: t("coach.drill.all"),
    wanted: { pattern: lesson.name },
    answered: ({ right }, ms) => void record.add(right, ms),
    score: () => record,
  });
}
