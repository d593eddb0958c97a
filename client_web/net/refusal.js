/** @import { Error as ErrorReply } from "../protocol.js" */

/** A request that was not met. Its message is written for the player. */
export class Refusal extends Error {
  /** @param {Omit<ErrorReply, "type">} reply */
  constructor({ code, message, retry_ms }) {
    super(message);
    this.code = code;
    /** Whether the same request may work later. */
    this.temporary = code === "unavailable" || code === "rate_limited";
    this.retryMs = Math.max(retry_ms ?? 0, 250) * (1 + Math.random() / 2);
  }
}
