/** @import { Reply, Request } from "../protocol.js" */
import { sleep } from "../lib/timers.js";
import { t } from "../lib/words.js";
import { socketAddress } from "./connection.js";
import { Refusal } from "./refusal.js";

/** @typedef {<K extends Reply["type"]>(request: Request, answer: K) => Promise<Extract<Reply, {type: K}>>} Ask */

const PATIENCE_MS = 30_000;

/**
 * Does some work on a socket of its own, for one whom the page's connection is refused.
 * @template T @param {(ask: Ask) => Promise<T>} work It asks one thing at a time, the greeting first.
 */
export async function errand(work) {
  const socket = new WebSocket(socketAddress());
  /** @param {"open" | "message"} type @returns {Promise<any>} */
  const next = (type) =>
    new Promise((resolve, reject) => {
      const fail = () => reject(new Error(t("net.unreachable")));
      if (socket.readyState > WebSocket.OPEN) fail();
      setTimeout(fail, PATIENCE_MS);
      socket.onclose = fail;
      socket.addEventListener(type, resolve, { once: true });
    });
  /** @type {Ask} */
  async function ask(request, answer) {
    socket.send(JSON.stringify(request));
    for (;;) {
      const reply = JSON.parse((await next("message")).data);
      if (reply.type === answer) return reply;
      if (reply.type !== "error") continue;
      const refusal = new Refusal(reply);
      // A long export can outrun the limit on requests, or meet a busy moment.
      if (!refusal.temporary || answer !== "export") throw refusal;
      await sleep(refusal.retryMs);
      return ask(request, answer);
    }
  }
  try {
    await next("open");
    return await work(ask);
  } finally {
    socket.close();
  }
}
