/** @import { ImportBoard } from "../protocol.js" */
import { address } from "../lib/addresses.js";
import { navigate } from "../lib/navigation.js";
import { settings } from "../lib/settings.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { fetchAsPlayer } from "../net/http.js";
import { Refusal } from "../net/refusal.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { messageOf } from "../ui/format.js";
import { claimToggle } from "./claims.js";

/** One byte more than the server takes is enough for it to say so. */
const MOST_BYTES = 1_000_001;

/** Room for the largest board in any form. In base64 it is less than the server's largest message. */
const MOST_BOARD_BYTES = 45_000;

/** Starts a game on a board, and gives its address. @param {Pick<ImportBoard, "text" | "mbf">} board */
export async function openBoard(board) {
  if (new Blob([JSON.stringify(board.text ?? "")]).size > MOST_BOARD_BYTES) {
    throw new Error(t("play.too_large"));
  }
  const { listed } = settings.read();
  const { game } = await connection.ask({ type: "import_board", ...board, listed }, "game");
  return address("watch", { game });
}

/** The server tells a board from a replay by its content. @param {File} file @returns {Promise<{href: string, imported?: string}>} */
export async function openFile(file) {
  if (file.size <= MOST_BOARD_BYTES) {
    const mbf = btoa(String.fromCharCode(...new Uint8Array(await file.arrayBuffer())));
    try {
      return { href: await openBoard({ mbf }) };
    } catch (error) {
      if (!says(error, "formats.replay")) throw error;
    }
  }
  return openReplay(file).catch((error) => {
    throw says(error, "replay_file.unknown") ? new Error(t("imports.neither")) : error;
  });
}

/** @param {File} file */
async function openReplay(file) {
  const request = { method: "POST", body: file.slice(0, MOST_BYTES) };
  const { game } = await (await fetchAsPlayer("/api/replays", request)).json();
  return { href: address("replay", { game }), imported: game };
}

/** @param {unknown} error @param {string} key */
function says(error, key) {
  return error instanceof Refusal && error.key === key;
}

/** Imports files in turn, and shows what became of each. A single one is opened, and may be a board. @param {File[]} files */
export async function importFiles(files) {
  if (!files.length) return;
  const lines = files.map(({ name }) => h("li", {}, h("bdi", {}, name), note(t("ui.loading"))));
  const list = h("ul", { class: "stack", "aria-live": "polite" }, lines);
  const dialog = openDialog(t("imports.title"), list);
  // A file can be dropped before the page has connected.
  if (!connection.online) await connection.nextWelcome();
  /** @type {string[]} */
  const games = [];
  for (const [index, file] of files.entries()) {
    const name = h("bdi", {}, file.name);
    try {
      const { href, imported } = await (files.length > 1 ? openReplay(file) : openFile(file));
      if (imported) games.push(imported);
      fill(lines[index], h("a", { href }, name), note(t("imports.done")));
      if (files.length === 1 && dialog.open) navigate(href);
    } catch (error) {
      fill(lines[index], name, h("p", { class: "problem" }, messageOf(error)));
    }
  }
  // A single game's replay has the same switch, and so has the list of imports.
  if (files.length > 1 && games.length) list.before(await claimToggle(games).catch(() => ""));
}

/** @param {string} text */
function note(text) {
  return h("p", { class: "note" }, text);
}
