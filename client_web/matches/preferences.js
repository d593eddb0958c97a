import { FIRST_LEVEL } from "../game/levels.js";
import { Stored } from "../lib/storage.js";

export const preferences = new Stored("matches", {
  level: FIRST_LEVEL,
  challenges: /** @type {boolean} */ (true),
  reactions: /** @type {boolean} */ (true),
});
