/** @import { Visit } from "../lib/navigation.js" */
/** @import { RushState } from "../protocol.js" */
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { fill, h } from "../ui/dom.js";
import { failure } from "../ui/states.js";
import { button, card, linkButton, page } from "../ui/widgets.js";
import { rushRanking } from "./rush-ranking.js";
import { playRun } from "./rush-run.js";

/** The start of a run, its result and the rankings. A run that is under way is taken up again. @param {Visit} visit */
export default async function rush({ root, signal }) {
  /** @param {RushState} run */
  async function play(run) {
    const ended = await playRun(root, run, signal).catch((error) => error);
    if (signal.aborted) return;
    if (ended instanceof Error) fill(root, failure(ended));
    else showStart(ended, true);
  }

  async function start() {
    play(await connection.askWithRetry({ type: "rush", start: true }, "rush", signal));
  }

  /** @param {RushState} [last] */
  function showStart(last, justEnded = false) {
    const again = button(
      last ? t("puzzles.rush.again") : t("puzzles.rush.start"),
      start,
      "primary",
    );
    const title = justEnded ? t("puzzles.rush.over") : t("puzzles.rush.last");
    const result = last && card(title, ...describe(last), h("p", {}, again));
    const lead = t("puzzles.rush.text");
    fill(root, page(t("puzzles.rush"), lead, result ?? h("p", {}, again), rushRanking(signal)));
    if (!result || !justEnded) return;
    // The focus goes to the result, so that a key meant for the last puzzle starts no new run.
    result.tabIndex = -1;
    result.focus();
  }

  const latest = await connection.askWithRetry({ type: "rush" }, "rush", signal).catch((error) => {
    if (error.code !== "not_found") throw error;
  });
  if (latest?.board) play(latest);
  else showStart(latest ?? undefined);
}

/** @param {RushState} run */
function describe({ score, missed }) {
  const links = missed.map((puzzle, at) =>
    linkButton(t("puzzles.rush.miss", { number: at + 1 }), address("puzzles", { puzzle })),
  );
  return [
    h("p", {}, h("b", {}, t("puzzles.rush.solved", { count: score }))),
    links.length > 0 && h("p", { class: "cluster" }, links),
  ];
}
