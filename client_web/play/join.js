/** @import { Visit } from "../lib/navigation.js" */

import { address } from "../lib/addresses.js";
import { redirect } from "../lib/navigation.js";
import { settings } from "../lib/settings.js";
import { connection } from "../net/connection.js";

/** An invitation to a co-op game. It redirects, so that a copied address does not carry the invitation. @param {Visit} visit */
export default async function join({ params: { game, invite }, signal }) {
  const { listed } = settings.read();
  const joined = await connection.askWithRetry(
    { type: "join_game", game, invite, listed },
    "game",
    signal,
  );
  if (!signal.aborted) redirect(address("watch", { game: joined.game }));
}
