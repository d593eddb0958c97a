import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { confirmFirst } from "../ui/confirm.js";
import { h } from "../ui/dom.js";
import { messageOf } from "../ui/format.js";
import { showSecret } from "./secret-dialog.js";

/** Makes a key, after asking if that would void another. @param {AbortSignal} signal */
export async function makeRecoveryKey(signal) {
  const account = await connection.askAsPlayer({ type: "account" }, "account", signal);
  if (!account.has_recovery_key) return showNewKey(signal, false);
  confirmFirst(
    t("players.replace_key_title"),
    t("players.replace_key_warning"),
    t("players.replace_key"),
    (open) => showNewKey(open, true),
  );
}

/** The former key is voided only once the new one is on screen. @param {AbortSignal} signal @param {boolean} replacing */
async function showNewKey(signal, replacing) {
  const request = /** @type {const} */ ({ type: "new_secret", kind: "recovery_key" });
  const { secret } = await connection.askAsPlayer(
    { ...request, keep_former: true },
    "secret",
    signal,
  );
  signal.throwIfAborted(); // Whoever has walked away keeps the key that they have.
  const former = h("p", { role: "status" }, replacing && t("players.former_key_voiding"));
  const title = t("players.recovery_key");
  const copied = t("players.recovery_key_copied");
  showSecret(title, t("players.recovery_key_advice"), secret, copied, former);
  connection.askAsPlayer({ type: "confirm_key", secret }, "done").then(
    () => former.replaceChildren(replacing ? t("players.former_key_void") : ""),
    (error) => former.replaceChildren(messageOf(error)),
  );
}
