/** @import { ImportBoard } from "../protocol.js" */
import { settings } from "../lib/settings.js";
import { connection } from "../net/connection.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field, form } from "../ui/widgets.js";

/** Room for the largest board in any form, and less than the server's largest message. */
const MOST_BYTES = 45_000;
const TOO_LARGE = "That is too large to be a board: the largest is 100 × 100.";

/** Asks for a board, as a file or as text, and opens a game on it. */
export function askForBoard() {
  const text = h("textarea", { rows: 6, class: "typed", placeholder: "..*..\n.....\n*...*" });
  const file = h("input", { type: "file" });
  text.spellcheck = false;
  text.addEventListener("input", () => (file.value = ""));

  async function submit() {
    const board = file.files?.length ? await readFile(file.files[0]) : { text: text.value };
    if (new Blob([JSON.stringify(board.text ?? "")]).size > MOST_BYTES) throw new Error(TOO_LARGE);
    const { listed } = settings.read();
    const { game } = await connection.ask({ type: "import_board", ...board, listed }, "game");
    location.hash = `/watch/${game}`;
  }

  const content = form(
    submit,
    field("Paste rows of * (mine) and . (safe)", text),
    field("Or choose an MBF or text file", file),
    h("button", { class: "button primary" }, "Play it"),
    h("p", { class: "note" }, "A loaded board is not ranked."),
  );
  openDialog("Load a board", content);
}

/** @param {File} file @returns {Promise<Pick<ImportBoard, "text" | "mbf">>} */
async function readFile(file) {
  if (file.size > MOST_BYTES) throw new Error(TOO_LARGE);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[`${bytes.slice(0, 2)}`];
  // Text has no byte below a tab, and any MBF file under 2,304 mines has one in its header.
  const binary = /\.mbf$/i.test(file.name) || (!encoding && bytes.some((byte) => byte < 9));
  if (binary) return { mbf: btoa(Array.from(bytes, (it) => String.fromCharCode(it)).join("")) };
  return { text: new TextDecoder(encoding).decode(bytes) };
}
