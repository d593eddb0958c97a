import { t } from "../lib/words.js";
import { connection } from "./connection.js";
import { Refusal } from "./refusal.js";
import { browserToken } from "./token.js";

/** An HTTP request as the page's player. Rejects with a `Refusal`. @param {string} path @param {RequestInit} [options] */
export async function fetchAsPlayer(path, options) {
  // A first visit has no token until it has been welcomed.
  if (!(browserToken.read() || connection.online)) await connection.nextWelcome();
  const headers = { Authorization: `Bearer ${browserToken.read()}` };
  const response = await fetch(path, { ...options, headers }).catch(() => undefined);
  if (response?.ok) return response;
  const error = await response?.json().catch(() => undefined);
  throw new Refusal(error?.code ? error : { code: "unavailable", message: t("net.unreachable") });
}
