/** @import { Visit } from "../lib/navigation.js" */
import { address } from "../lib/addresses.js";
import { site } from "../lib/site.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { fill, h } from "../ui/dom.js";
import { card, linkButton, page } from "../ui/widgets.js";

/** What is stored about a player, with this site's own figures. @param {Visit} visit */
export default async function privacy({ root, signal }) {
  // The shell keeps each answer. A banned player gets none, and reads the last one, if any.
  await Promise.race([connection.askWithRetry({ type: "site" }, "site", signal), ban(signal)]);
  const { contact, guestDays, unfinishedDays, finishedDays } = site.read();
  const known = guestDays > 0;
  /** @param {(string | false)[]} texts */
  const lines = (...texts) => texts.map((text) => text && h("p", {}, text));
  const cards = [
    card(
      t("privacy.player"),
      lines(t("privacy.player_kept"), known && t("privacy.guest", { days: guestDays })),
    ),
    card(
      t("privacy.games"),
      lines(
        t("privacy.games_stored"),
        t("privacy.puzzles_stored"),
        t("privacy.insights_stored"),
        t("privacy.seen_by_all"),
        known && t("privacy.unfinished", { days: unfinishedDays }),
        finishedDays
          ? t("privacy.finished", { days: finishedDays })
          : known && t("privacy.archived"),
      ),
    ),
    card(t("privacy.address"), lines(t("privacy.address_stored"))),
    card(t("moderation.title"), lines(t("privacy.moderation_stored"), t("privacy.names_stored"))),
    card(t("privacy.browser"), lines(t("privacy.browser_stored"))),
    card(
      t("players.your_data"),
      lines(t("privacy.rights"), contact && t("privacy.contact", { contact })),
      h("div", { class: "cluster" }, linkButton(t("app.settings"), address("settings"))),
    ),
  ];
  fill(root, page(t("privacy.title"), t("privacy.lead"), cards));
}

/** Resolves once the player is banned. @param {AbortSignal} signal @returns {Promise<void>} */
function ban(signal) {
  return new Promise((resolve) => {
    if (connection.banned) resolve();
    connection.changed.on(() => connection.banned && resolve(), signal);
  });
}
