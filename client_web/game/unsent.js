/** The moves that the server has not confirmed, kept so that closing the tab loses none. */

/** @import { Pending } from "./outbox.js" */
import { Stored } from "../lib/storage.js";

/**
 * @typedef {object} Unsent
 * @property {string} game
 * @property {string} player
 * @property {number} clockMs The personal clock when they were saved.
 * @property {Pick<Pending, "action" | "x" | "y" | "n">[]} moves
 */

const stored = new Stored("unsent", { games: "[]" });

/** @param {string | undefined} player */
export function unsentOf(player) {
  return read().filter((unsent) => unsent.player === player);
}

/** Replaces what is kept for a game. With no moves, that is nothing. @param {Unsent} unsent */
export function keepUnsent(unsent) {
  const others = read().filter(({ game }) => game !== unsent.game);
  stored.write({ games: JSON.stringify(unsent.moves.length ? [...others, unsent] : others) });
}

/** @returns {Unsent[]} */
function read() {
  try {
    /** @type {Unsent[]} */
    const games = JSON.parse(stored.read().games);
    return games.filter(({ game, moves }) => game && moves.every(({ action }) => action));
  } catch {
    return [];
  }
}
