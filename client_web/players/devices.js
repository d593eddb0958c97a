/** @import { Secret } from "../protocol.js" */

import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { duration, messageOf } from "../ui/format.js";
import { notify } from "../ui/notices.js";
import { copy } from "../ui/share.js";
import { button, card, field, form } from "../ui/widgets.js";

/** Signing in on another device, and recovering a player after storage is cleared. */
export function devicesCard() {
  const secret = h("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  const signIn = form(
    async () => {
      const { player } = await connection.ask({ type: "sign_in", secret: secret.value }, "welcome");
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
    button(t("players.add_device"), () => reveal("device_code")),
    button(t("players.make_recovery_key"), () => reveal("recovery_key")),
    button(t("players.sign_out_others"), signOutOthers),
  ];
  return card(t("players.devices"), h("div", { class: "cluster" }, actions), signIn);
}

/** @param {Secret["kind"]} kind */
async function reveal(kind) {
  try {
    const { secret, expires_in_ms } = await connection.ask({ type: "new_secret", kind }, "secret");
    const [title, copied, advice] = expires_in_ms
      ? [
          t("players.device_code"),
          t("players.device_code_copied"),
          t("players.device_code_advice", { duration: duration(expires_in_ms) }),
        ]
      : [
          t("players.recovery_key"),
          t("players.recovery_key_copied"),
          t("players.recovery_key_advice"),
        ];
    const parts = [h("p", {}, advice), h("code", { class: "secret" }, secret)];
    openDialog(
      title,
      h(
        "div",
        { class: "stack" },
        parts,
        button(t("players.copy"), () => copy(title, secret, copied)),
      ),
    );
  } catch (error) {
    notify(messageOf(error));
  }
}

function signOutOthers() {
  connection.ask({ type: "sign_out_others" }, "done").then(
    () => notify(t("players.others_signed_out")),
    (error) => notify(messageOf(error)),
  );
}
