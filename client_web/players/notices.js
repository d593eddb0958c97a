/** @import { GameState, Update } from "../protocol.js" */

import { navigated } from "../lib/navigation.js";
import { Stored } from "../lib/storage.js";
import { t, tNodes } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { h } from "../ui/dom.js";
import { notices, notify } from "../ui/notices.js";
import { button } from "../ui/widgets.js";

const SUGGESTED_MS = 20_000;

/** The player to whom a recovery key has been suggested. */
const suggested = new Stored("key-suggested", { player: "" });

/** What any screen may have to say about who the player is. */
export function showPlayerNotices() {
  let known = "";
  connection.on("welcome", ({ player }) => {
    if (known && known !== player.id) notify(t("players.signed_in", { name: player.name }));
    known = player.id;
  });
  connection.on("update", (update) => update.player === known && suggestKey(update, known));
  connection.on("game", (game) => game.seat !== undefined && suggestKey(game, known));
}

/** Once, after a ranked win: now there is something to lose. @param {GameState | Update} game @param {string} player */
async function suggestKey({ result }, player) {
  const due = () => !document.hidden && suggested.read().player !== player;
  if (!result?.rank || !due()) return;
  const account = await connection.ask({ type: "account" }, "account").catch(() => undefined);
  if (!account || !due()) return;
  suggested.write({ player });
  if (account.has_recovery_key) return;
  const shown = new AbortController();
  async function accept() {
    await (await import("./recovery-key.js")).makeRecoveryKey(shown.signal);
    shown.abort();
  }
  const link = button(t("players.make_recovery_key"), accept, "quiet");
  const line = notices.appendChild(h("p", {}, tNodes("players.suggest_key", { link })));
  // Its button takes clicks, so it must be gone before the next board is played.
  shown.signal.addEventListener("abort", () => line.remove());
  setTimeout(() => shown.abort(), SUGGESTED_MS);
  navigated.on(() => shown.abort(), shown.signal);
  connection.on("game", (next) => !next.result && shown.abort(), shown.signal);
}
