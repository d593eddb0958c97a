/** @import { ExportPage } from "../protocol.js" */
import { forgetAll } from "../lib/storage.js";
import { t } from "../lib/words.js";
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
    button(t("players.download"), () => downloadAll(signal)),
    button(t("players.delete"), confirmDeletion, "danger"),
  ];
  const note = t("players.download_note");
  return card(
    t("players.your_data"),
    h("div", { class: "cluster" }, actions),
    h("p", { class: "note" }, note),
  );
}

/** @param {AbortSignal} signal */
async function downloadAll(signal) {
  setNotice("export", t("players.gathering"));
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
    notify(signal.aborted ? t("players.download_stopped") : messageOf(error));
  }
  setNotice("export", "");
}

function confirmDeletion() {
  const warning = t("players.delete_warning");
  const content = form(
    async () => {
      await connection.ask({ type: "delete_player" }, "done");
      forgetAll();
      location.reload();
    },
    h("p", {}, warning),
    h("button", { class: "button danger" }, t("players.delete_confirm")),
  );
  // Not on the button that deletes, where a second Enter would land.
  [...openDialog(t("players.delete_title"), content).querySelectorAll("button")].at(-1)?.focus();
}
