/** @import { Secret } from "../protocol.js" */
import { connection } from "../net/connection.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { duration, messageOf } from "../ui/format.js";
import { notify } from "../ui/notices.js";
import { copy } from "../ui/share.js";
import { button, card, field, form } from "../ui/widgets.js";

/** Being the same player elsewhere, or after this browser forgets. */
export function devicesCard() {
  const secret = h("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  const signIn = form(
    async () => {
      const { player } = await connection.ask({ type: "sign_in", secret: secret.value }, "welcome");
      signIn.reset();
      notify(`You are now ${player.name}.`);
    },
    h(
      "div",
      { class: "fields" },
      field("Code or recovery key", secret),
      h("button", { class: "button" }, "Sign in"),
    ),
    h(
      "p",
      { class: "note" },
      "Signing in replaces this browser’s player. To keep that one too, make its recovery key first.",
    ),
  );
  const actions = [
    button("Add a device", () => reveal("device_code")),
    button("Make a recovery key", () => reveal("recovery_key")),
    button("Sign out other devices", signOutOthers),
  ];
  return card("Devices", h("div", { class: "cluster" }, actions), signIn);
}

/** @param {Secret["kind"]} kind */
async function reveal(kind) {
  try {
    const { secret, expires_in_ms } = await connection.ask({ type: "new_secret", kind }, "secret");
    const [title, advice] = expires_in_ms
      ? [
          "Device code",
          `On the other device, open You and sign in with this. It works once, within ${duration(expires_in_ms)}.`,
        ]
      : [
          "Recovery key",
          "Keep this somewhere safe: it is shown once, and anyone who has it can be you. Any earlier key no longer works.",
        ];
    const parts = [h("p", {}, advice), h("code", { class: "secret" }, secret)];
    openDialog(
      title,
      h(
        "div",
        { class: "stack" },
        parts,
        button("Copy", () => copy(title, secret)),
      ),
    );
  } catch (error) {
    notify(messageOf(error));
  }
}

function signOutOthers() {
  connection.ask({ type: "sign_out_others" }, "done").then(
    () => notify("Your other devices are signed out."),
    (error) => notify(messageOf(error)),
  );
}
