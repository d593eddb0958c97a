/** @import { Request, Unfollow } from "../protocol.js" */
/** @import { ReplyOf } from "./connection.js" */
import { sleep } from "../lib/timers.js";
import { connection } from "./connection.js";

const POLL_MS = 2000;

/** @type {Record<string, Unfollow["topic"]>} */
const TOPICS = {
  playing: "player",
  leaderboard: "leaderboard",
  race: "race",
  next_board: "team",
  seekers: "seekers",
  challenged: "challenges",
};

/**
 * Subscribes to a reply that the server repeats on every change, across reconnections. The promise never
 * resolves: it rejects if the request is refused for good.
 * @template {"playing" | "leaderboard" | "race" | "next_board" | "seekers" | "challenged"} K
 * @param {Request} request @param {K} answer
 * @param {(reply: ReplyOf<K>) => void} listener @param {AbortSignal} signal
 * @returns {Promise<never>}
 */
export function follow(request, answer, listener, signal) {
  // Until the first answer, a repeat may belong to whatever was followed before.
  let answered = false;
  connection.on(answer, (reply) => answered && listener(reply), signal);
  signal.addEventListener("abort", () =>
    connection.send({ type: "unfollow", topic: TOPICS[answer] }),
  );
  return new Promise((_, reject) => {
    const subscribe = async () => {
      const reply = await connection.askWithRetry(request, answer, signal);
      answered = true;
      if (!signal.aborted) listener(reply);
    };
    connection.whenOnline(() => subscribe().catch(reject), signal);
  });
}

/** Polls the lobby. @param {(live: ReplyOf<"live">) => void} listener @param {AbortSignal} signal */
export async function pollLobby(listener, signal) {
  while (!signal.aborted) {
    const live = await connection.askWithRetry({ type: "live" }, "live", signal);
    if (!signal.aborted) listener(live);
    await sleep(POLL_MS);
  }
}
