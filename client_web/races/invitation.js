/** @import { RaceState } from "../protocol.js" */
import { fullAddress } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { fill, h, svg } from "../ui/dom.js";

/** The blank border that a QR code needs, in modules. */
const MARGIN = 4;

/** How to get into a race: its QR code and its short code. @param {RaceState} race @param {AbortSignal} signal */
export function invitation({ race, code }, signal) {
  const picture = h("div", { class: "qr" });
  const link = fullAddress("race", { race });
  connection.askWithRetry({ type: "qr_code", link }, "qr_code", signal).then(
    ({ rows }) => fill(picture, qrCode(rows)),
    () => picture.remove(),
  );
  const where = fullAddress("races").replace(/^https?:\/\//, "");
  const typed = code && [
    h("p", {}, t("races.enter_code_at", { address: where })),
    h("code", {}, `${code.slice(0, 4)}-${code.slice(4)}`),
  ];
  const attributes = { class: "invitation", "aria-label": t("races.invitation") };
  return h("section", attributes, picture, h("div", {}, typed));
}

/** @param {string[]} rows */
export function qrCode(rows) {
  const side = rows.length + 2 * MARGIN;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/#+/g)].map(
      ({ 0: { length }, index }) => `M${index + MARGIN} ${y + MARGIN}h${length}v1h-${length}z`,
    ),
  );
  const attributes = { viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": t("races.qr") };
  return svg("svg", attributes, svg("path", { d: runs.join("") }));
}
