import { Stored } from "../lib/storage.js";

export const preferences = new Stored("matches", {
  level: "intermediate",
  challenges: /** @type {boolean} */ (true),
  reactions: /** @type {boolean} */ (true),
});
