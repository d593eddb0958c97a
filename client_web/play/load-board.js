/** @import { ImportBoard } from "../protocol.js" */

import { address } from "../lib/addresses.js";
import { navigate } from "../lib/navigation.js";
import { settings } from "../lib/settings.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { Refusal } from "../net/refusal.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field, form } from "../ui/widgets.js";

/** Room for the largest board in any form, and less than the server's largest message. */
const MOST_BYTES = 45_000;
const TOO_LARGE = t("play.too_large");

/** Asks for a board, as a file or as text, and opens a game on it. */
export function askForBoard() {
  const text = h("textarea", { rows: 6, class: "typed", placeholder: "..*..\n.....\n*...*" });
  const file = h("input", { type: "file", multiple: true });
  text.spellcheck = false;
  text.addEventListener("input", () => (file.value = ""));

  async function submit() {
    const files = [...(file.files ?? [])];
    try {
      if (files.length < 2) return await load(files[0]);
    } catch (error) {
      // The server tells a replay from a board by its content.
      if (!(files.length && error instanceof Refusal && error.key === "formats.replay"))
        throw error;
    }
    const { importFiles } = await import("../imports/upload.js");
    dialog.close();
    importFiles(files);
  }

  /** @param {File} [chosen] */
  async function load(chosen) {
    const board = chosen ? await readFile(chosen) : { text: text.value };
    if (new Blob([JSON.stringify(board.text ?? "")]).size > MOST_BYTES) throw new Error(TOO_LARGE);
    const { listed } = settings.read();
    const { game } = await connection.ask({ type: "import_board", ...board, listed }, "game");
    navigate(address("watch", { game }));
  }

  const content = form(
    submit,
    field(t("play.paste_rows"), text),
    field(t("imports.choose"), file),
    h("p", { class: "note" }, t("coach.notations")),
    h("button", { class: "button primary" }, t("play.play_it")),
    h("p", { class: "note" }, t("play.loaded_unranked")),
  );
  const dialog = openDialog(t("play.load_board"), content);
  import("../imports/list.js").then(({ ownImports }) => content.after(ownImports()));
}

/** @param {File} file @returns {Promise<Pick<ImportBoard, "text" | "mbf">>} */
async function readFile(file) {
  // The start of a longer file is enough for the server to say which program's replay it is.
  const bytes = new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[`${bytes.slice(0, 2)}`];
  // Text has no byte below a tab, and any MBF file under 2,304 mines has one in its header.
  const binary = !encoding && bytes.some((byte) => byte < 9);
  if (binary) return { mbf: btoa(Array.from(bytes, (it) => String.fromCharCode(it)).join("")) };
  if (file.size > MOST_BYTES) throw new Error(TOO_LARGE);
  return { text: new TextDecoder(encoding).decode(bytes) };
}
