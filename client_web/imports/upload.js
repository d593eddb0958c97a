import { address } from "../lib/addresses.js";
import { navigate } from "../lib/navigation.js";
import { t } from "../lib/words.js";
import { fetchAsPlayer } from "../net/http.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { messageOf } from "../ui/format.js";
import { claimToggle } from "./claims.js";

/** One byte more than the server takes is enough for it to say so. */
const MOST_BYTES = 1_000_001;

/** Imports files in turn, and shows what became of each. A single one is opened. @param {File[]} files */
export async function importFiles(files) {
  if (!files.length) return;
  const lines = files.map(({ name }) => h("li", {}, h("bdi", {}, name), note(t("ui.loading"))));
  const list = h("ul", { class: "stack", "aria-live": "polite" }, lines);
  const dialog = openDialog(t("imports.title"), list);
  /** @type {string[]} */
  const games = [];
  for (const [index, file] of files.entries()) {
    const name = h("bdi", {}, file.name);
    try {
      const request = { method: "POST", body: file.slice(0, MOST_BYTES) };
      const { game } = await (await fetchAsPlayer("/api/replays", request)).json();
      games.push(game);
      const href = address("replay", { game });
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
