/** @import { Error as ErrorReply } from "../protocol.js" */
import { phrase } from "../lib/words.js";

/** A request that the server refused. Its message is written for the player. */
export class Refusal extends Error {
  /** @param {Omit<ErrorReply, "type">} reply */
  constructor({ code, message, phrase: sent, retry_ms }) {
    super(phrase(sent, message));
    this.code = code;
    /** Which sentence it is, for the few that the page acts on. */
    this.key = sent?.key;
    /** Whether the same request may work soon. The database can be away for hours, so a page says so. */
    this.temporary =
      (code === "unavailable" && this.key !== "database.unavailable") || code === "rate_limited";
    this.retryMs = Math.max(retry_ms ?? 0, 250) * (1 + Math.random() / 2);
  }
}
