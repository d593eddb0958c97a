/** @import { Visit } from "../lib/navigation.js" */
import { redirect } from "../lib/navigation.js";
import { connection } from "../net/connection.js";

/** An invitation to a co-op game. It leaves the address bar, which people share. @param {Visit} visit */
export default async function join({ params: { game, invite }, signal }) {
  const joined = await connection.askWithRetry({ type: "join_game", game, invite }, "game", signal);
  if (!signal.aborted) redirect(`/watch/${joined.game}`);
}
