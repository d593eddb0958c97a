/** The games that were finished in this browser since the player's last long break. */

/** @import { GameSession } from "./session.js" */
import { Stored } from "../lib/storage.js";
import { sortOf } from "./levels.js";

/** @typedef {{game: string, kind: string, won: boolean, ms: number, speed: number}} Finished */

const BREAK_MS = 30 * 60_000;
const MOST_GAMES = 1000;

const sitting = new Stored("sitting", { games: "[]", lastAt: 0 });

/** @param {GameSession} session */
export function noteFinished({ state, seated }) {
  if (!state || !seated) return;
  const { game, status, time_ms: ms, result } = state;
  // Each tab that shows a game hears of its end.
  const others = finished().filter((other) => !game || other.game !== game);
  const speed = result?.bbbv_per_second ?? 0;
  const games = [...others, { game, kind: kindOf(state), won: status === "won", ms, speed }];
  sitting.write({ games: JSON.stringify(games.slice(-MOST_GAMES)), lastAt: Date.now() });
}

/** The sitting's games that are of the same kind as this one. @param {NonNullable<GameSession["state"]>} game */
export function sittingLike(game) {
  return finished().filter(({ kind }) => kind === kindOf(game));
}

/** @param {NonNullable<GameSession["state"]>} game */
function kindOf(game) {
  return [game.mode, game.width, game.height, game.mines, sortOf(game)].join();
}

/** @returns {Finished[]} */
function finished() {
  const { games, lastAt } = sitting.read();
  try {
    return Date.now() - lastAt < BREAK_MS ? JSON.parse(games).filter(Boolean) : [];
  } catch {
    return [];
  }
}
