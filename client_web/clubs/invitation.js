/** @import { ClubState } from "../protocol.js" */
import { fullAddress } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { qrCode } from "../races/invitation.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { SHARE_LINK, shareLink } from "../ui/share.js";
import { button, field } from "../ui/widgets.js";

/** The three ways in: a link, its QR code, and a code to type. @param {ClubState} club @param {AbortSignal} signal */
export function showInvitation({ invite }, signal) {
  const link = fullAddress("joinClub", { invite });
  const picture = h("div", { class: "club-qr" });
  connection.askWithRetry({ type: "qr_code", link }, "qr_code", signal).then(
    ({ rows }) => fill(picture, qrCode(rows)),
    () => picture.remove(),
  );
  const box = h("input", { readonly: true, value: link });
  box.addEventListener("focus", () => box.select());
  const where = fullAddress("clubs").replace(/^https?:\/\//, "");
  const content = h(
    "div",
    { class: "stack" },
    button(SHARE_LINK, () => shareLink(link), "primary"),
    field(t("ui.link"), box),
    picture,
    h("p", {}, t("clubs.enter_code_at", { address: where })),
    h("code", { class: "club-code" }, `${invite.slice(0, 5)}-${invite.slice(5)}`),
  );
  openDialog(t("clubs.invite"), content);
}
