/** @import { LevelRecord } from "../protocol.js" */
import { t } from "../lib/words.js";
import { percent, seconds } from "../ui/format.js";
import { figures } from "../ui/widgets.js";

const MASTERY_GAMES = 100;

/** A player's totals at one level. A game that was given up counts as played. @param {LevelRecord} level */
export function levelFigures(level) {
  const { won, given_up, win_streak, best_win_streak, mastery, rank, best } = level;
  const played = level.played + given_up;
  return figures({
    [t("rankings.best")]: best[0] && seconds(best[0].time_ms),
    [t("rankings.rank")]: rank,
    [t("rankings.games_won")]: t("rankings.won_of_played", { won, played }),
    [t("rankings.win_rate")]: won ? percent(won / played) : undefined,
    [t("rankings.given_up")]: given_up || undefined,
    [t("rankings.streak")]: win_streak || undefined,
    [t("rankings.best_streak")]: best_win_streak || undefined,
    // Until then it is the number of wins.
    [t("ranks.mastery")]: played >= MASTERY_GAMES ? mastery : undefined,
  });
}
