/** @import { Visit } from "../lib/navigation.js" */
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { fill, h } from "../ui/dom.js";
import { card, linkButton, page } from "../ui/widgets.js";

/** What is stored about a player, with this site's own figures. @param {Visit} visit */
export default async function privacy({ root, signal }) {
  const site = await connection.askWithRetry({ type: "site" }, "site", signal);
  /** @param {(string | undefined)[]} texts */
  const lines = (...texts) => texts.map((text) => text && h("p", {}, text));
  const cards = [
    card(
      t("privacy.player"),
      lines(t("privacy.player_stored"), t("privacy.guest", { days: site.guest_days })),
    ),
    card(
      t("privacy.games"),
      lines(
        t("privacy.games_stored"),
        t("privacy.public"),
        t("privacy.unfinished", { days: site.unfinished_days }),
        site.finished_days
          ? t("privacy.finished", { days: site.finished_days })
          : t("privacy.archived"),
      ),
    ),
    card(t("privacy.address"), lines(t("privacy.address_stored"))),
    card(t("moderation.title"), lines(t("privacy.moderation_stored"))),
    card(t("privacy.browser"), lines(t("privacy.browser_stored"))),
    card(
      t("players.your_data"),
      lines(t("privacy.rights"), site.contact && t("privacy.contact", { contact: site.contact })),
      h("div", { class: "cluster" }, linkButton(t("app.you"), address("settings"))),
    ),
  ];
  fill(root, page(t("privacy.title"), t("privacy.lead"), cards));
}
