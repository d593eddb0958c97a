import { t } from "../lib/words.js";
import { newAttempt } from "../net/attempt.js";
import { connection } from "../net/connection.js";
import { errand } from "../net/errand.js";
import { browserToken } from "../net/token.js";
import { h } from "../ui/dom.js";
import { duration } from "../ui/format.js";
import { notify } from "../ui/notices.js";
import { button, card, field, form } from "../ui/widgets.js";
import { makeRecoveryKey } from "./recovery-key.js";
import { showSecret } from "./secret-dialog.js";

/** Lets this page, and nobody else, use a code again if the answer was lost. */
const attempt = newAttempt();

/** Signing in on another device, and recovering a player after storage is cleared. @param {AbortSignal} signal */
export function devicesCard(signal) {
  const secret = h("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  const signIn = form(
    async () => {
      const { player } = await signInWith(secret.value);
      signIn.reset();
      notify(t("players.signed_in", { name: player.name }));
    },
    h(
      "div",
      { class: "fields" },
      field(t("players.secret_field"), secret),
      h("button", { class: "button" }, t("players.sign_in")),
    ),
    h("p", { class: "note" }, t("players.sign_in_warning")),
  );
  const actions = [
    button(t("players.add_device"), () => addDevice(signal)),
    button(t("players.make_recovery_key"), () => makeRecoveryKey(signal)),
    button(t("players.sign_out_others"), signOutOthers),
  ];
  return card(t("players.devices"), h("div", { class: "cluster" }, actions), signIn);
}

/** @param {string} secret */
async function signInWith(secret) {
  const request = /** @type {const} */ ({ type: "sign_in", secret, attempt });
  if (!connection.trouble) return connection.askAsPlayer(request, "welcome");
  // An address that takes no new guests still takes a known player.
  const welcome = await errand((ask) => ask(request, "welcome"));
  browserToken.write(welcome.token);
  return welcome;
}

/** @param {AbortSignal} signal */
async function addDevice(signal) {
  const { secret, expires_in_ms = 0 } = await connection.askAsPlayer(
    { type: "new_secret", kind: "device_code" },
    "secret",
    signal,
  );
  signal.throwIfAborted();
  const advice = t("players.device_code_advice", { duration: duration(expires_in_ms) });
  showSecret(t("players.device_code"), advice, secret, t("players.device_code_copied"));
}

async function signOutOthers() {
  await connection.askAsPlayer({ type: "sign_out_others" }, "done");
  notify(t("players.others_signed_out"));
}
