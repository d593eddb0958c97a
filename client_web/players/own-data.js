/** @import { ExportPage } from "../protocol.js" */
import { forgetAll } from "../lib/storage.js";
import { connection } from "../net/connection.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { messageOf } from "../ui/format.js";
import { notify, setNotice } from "../ui/notices.js";
import { download } from "../ui/share.js";
import { button, card, form } from "../ui/widgets.js";

/** @param {AbortSignal} signal */
export function ownDataCard(signal) {
  const actions = [
    button("Download my data", () => downloadAll(signal)),
    button("Delete my player", confirmDeletion, "danger"),
  ];
  const note = "The download is one JSON file: your record, and every game that the server keeps.";
  return card(
    "Your data",
    h("div", { class: "cluster" }, actions),
    h("p", { class: "note" }, note),
  );
}

/** @param {AbortSignal} signal */
async function downloadAll(signal) {
  setNotice("export", "Gathering your data…");
  try {
    /** @type {ExportPage[]} */
    const pages = [];
    do {
      pages.push(
        await connection.askWithRetry(
          { type: "export", after: pages.at(-1)?.next },
          "export",
          signal,
        ),
      );
    } while (pages.at(-1)?.next);
    const games = pages.flatMap((page) => page.games);
    download("livemines-data.json", JSON.stringify({ profile: pages[0].profile, games }));
  } catch (error) {
    notify(signal.aborted ? "The download stopped when you left the screen." : messageOf(error));
  }
  setNotice("export", "");
}

function confirmDeletion() {
  const warning =
    "Your name, games, times and ranks go for good, on every device. So does all that this browser keeps.";
  const content = form(
    async () => {
      await connection.ask({ type: "delete_player" }, "done");
      forgetAll();
      location.reload();
    },
    h("p", {}, warning),
    h("button", { class: "button danger" }, "Delete for good"),
  );
  // Not on the button that deletes, where a second Enter would land.
  [...openDialog("Delete your player?", content).querySelectorAll("button")].at(-1)?.focus();
}
