import { Stored } from "../lib/storage.js";

const identity = new Stored("identity", { token: "" });

/**
 * The token that all of the browser's tabs share. It lives in localStorage, with a copy in a cookie
 * that the server sets, because Safari deletes localStorage after seven days without a visit.
 */
class BrowserToken {
  /** @type {Set<string>} */
  #refused = new Set();
  #inCookie = "";

  /** The stored token, unless the server has refused it. */
  read() {
    const { token } = identity.read();
    return this.#refused.has(token) ? "" : token;
  }

  /** @param {string} token */
  write(token) {
    identity.write({ token });
  }

  /** @param {string} token */
  refuse(token) {
    this.#refused.add(token);
  }

  /** Gives "" if the browser has no token, and undefined if the server cannot tell just now. */
  async find() {
    if (this.read()) return this.read();
    const kept = await exchange("");
    return this.read() || (kept && this.#refused.has(kept) ? "" : kept);
  }

  /** Sets the cookie, or renews it, once per page and token. */
  async copyToCookie() {
    const token = this.read();
    if (!token || token === this.#inCookie) return;
    this.#inCookie = token;
    if ((await exchange(token)) === undefined) this.#inCookie = "";
  }

  /** Has the server clear the cookie, if its token is void. */
  async clearVoidCookie() {
    await exchange("");
  }
}

/** @param {string} token To keep, or "" to ask for the kept one. @returns {Promise<string | undefined>} */
async function exchange(token) {
  try {
    const response = await fetch("/api/session", {
      method: "POST",
      headers: token ? { Authorization: `Bearer ${token}` } : {},
      referrerPolicy: "same-origin", // Under the page's `no-referrer`, Origin may be sent as null.
    });
    if (response.ok) return (await response.json()).token ?? "";
    // Behind a proxy that forbids the request, the game still works without the cookie.
    return response.status >= 500 || response.status === 429 ? undefined : "";
  } catch {
    return undefined;
  }
}

export const browserToken = new BrowserToken();
