import { t } from "../lib/words.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { notify } from "./notices.js";
import { field } from "./widgets.js";

/** Copies text, or shows it to copy where there is no clipboard, as over plain HTTP. @param {string} title @param {string} text @param {string} [copied] The notice of success. */
export async function copy(title, text, copied = t("ui.copied")) {
  try {
    await navigator.clipboard.writeText(text);
    notify(copied);
  } catch {
    const box = h("textarea", { readonly: true, rows: 3 }, text);
    openDialog(title, field(t("ui.copy_this"), box));
    box.select();
  }
}

/** @param {string} link From `fullAddress`. */
export function copyLink(link) {
  return copy(t("ui.link"), link, t("ui.link_copied"));
}

/** Whether the device has a share sheet. Without one, sharing copies. */
export const HAS_SHEET = "share" in navigator;
export const SHARE_LINK = HAS_SHEET ? t("ui.share_link") : t("ui.copy_link");

/** @param {string} title @param {{text: string} | {url: string}} data @param {string} copied */
export async function share(title, data, copied) {
  try {
    if (HAS_SHEET) return await navigator.share(data);
  } catch (error) {
    // The player closed the sheet. Other failures, such as a press too long ago, leave copying.
    if (error instanceof DOMException && error.name === "AbortError") return;
  }
  await copy(title, "url" in data ? data.url : data.text, copied);
}

/** @param {string} url From `fullAddress`. */
export function shareLink(url) {
  return share(t("ui.link"), { url }, t("ui.link_copied"));
}
