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

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
