/** @import { GameState, Update, Welcome } from "../protocol.js" */

import { AbortSequence } from "../lib/abort-sequence.js";
import { navigated } from "../lib/navigation.js";
import { Stored } from "../lib/storage.js";
import { t, tNodes } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { h, lazily } from "../ui/dom.js";
import { isolated } from "../ui/format.js";
import { notify, showUntil } from "../ui/notices.js";
import { button } from "../ui/widgets.js";

/** The player to whom a recovery key has been suggested. */
const suggested = new Stored("key-suggested", { player: "" });
/** The name from a moderator that the player has been told of. */
const renamed = new Stored("renamed", { name: "" });

/** What any screen may have to say about who the player is. */
export function showPlayerNotices() {
  let known = "";
  // That has its own notice, which a second would hide on a phone.
  connection.replacedPlayer.on(() => (known = ""));
  connection.on("welcome", ({ player }) => {
    if (known && known !== player.id) notify(t("players.signed_in", { name: player.name }));
    known = player.id;
  });
  const renames = new AbortSequence(new AbortController().signal);
  connection.on("welcome", (welcome) => tellOfRename(welcome, renames));
  connection.on("update", (update) => update.player === known && suggestKey(update, known));
  connection.on("game", (game) => game.seat !== undefined && suggestKey(game, known));
}

/** It stays until it is closed, since the tab may be hidden. @param {Welcome} welcome @param {AbortSequence} shown */
function tellOfRename({ player, name_locked }, shown) {
  const signal = shown.next();
  if (!name_locked || renamed.read().name === player.name) return;
  function close() {
    renamed.write({ name: player.name });
    shown.next();
  }
  const text = t("players.renamed", { name: isolated(player) });
  showUntil(h("p", {}, text, " ", button(t("ui.close"), close, "quiet")), signal);
}

/** Once, after a ranked win: now there is something to lose. @param {GameState | Update} game @param {string} player */
async function suggestKey({ result }, player) {
  const due = () => !document.hidden && suggested.read().player !== player;
  if (!result?.rank || !due()) return;
  const account = await connection.ask({ type: "account" }, "account").catch(() => undefined);
  const outcome = document.querySelector(".outcome:has(.result.won)");
  if (!account || !outcome || !due()) return;
  suggested.write({ player });
  if (account.has_recovery_key) return;
  const shown = new AbortController();
  async function accept() {
    await (await lazily(() => import("./recovery-key.js"))).makeRecoveryKey(shown.signal);
    shown.abort();
  }
  const link = button(t("players.make_recovery_key"), accept, "quiet");
  const line = h(
    "p",
    { class: "key-suggestion", role: "status" },
    tNodes("players.keep_rank", { link }),
  );
  // With the result, where it lies over no control.
  outcome.append(line);
  shown.signal.addEventListener("abort", () => line.remove());
  navigated.on(() => shown.abort(), shown.signal);
  connection.on("game", (next) => !next.result && shown.abort(), shown.signal);
}
