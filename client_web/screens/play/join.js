/** @import { Visit } from "../../app/router.js" */
import { redirect } from "../../app/router.js";
import { connection } from "../../net/connection.js";

/** An invitation to a co-op game. It leaves the address bar, which people share. @param {Visit} visit */
export default async function join({ params: { game, invite }, signal }) {
  const joined = await connection.insist({ type: "join_game", game, invite }, "game", signal);
  if (!signal.aborted) redirect(`/watch/${joined.game}`);
}
