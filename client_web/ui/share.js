import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { notify } from "./notices.js";
import { field } from "./widgets.js";

/** Copies text, or shows it to copy where there is no clipboard, as over plain HTTP. @param {string} what @param {string} text */
export async function copy(what, text) {
  try {
    await navigator.clipboard.writeText(text);
    notify(`${what} copied.`);
  } catch {
    const box = h("textarea", { readonly: true, rows: 3 }, text);
    openDialog(what, field("Copy this", box));
    box.select();
  }
}

/** The full address of a route. @param {string} path */
export function linkTo(path) {
  return new URL(`#${path}`, location.href).href;
}

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
