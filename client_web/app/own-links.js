import { address, screenAt } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { fill, h } from "../ui/dom.js";
import { face } from "../ui/face.js";
import { icon } from "../ui/icons.js";
import { playerFace } from "../ui/portrait.js";

/** The player's face, which leads to their page, and the gear. Offline, both lead to the settings. */
export function ownLinks() {
  const settings = address("settings");
  const whoami = h(
    "a",
    { class: "whoami", href: settings, "aria-label": t("app.settings") },
    face("calm"),
  );
  const gear = h("a", { class: "gear", href: settings, title: t("app.settings") }, icon("gear"));

  /** Marks the link to the screen that is shown, and says whether there is one. */
  function mark() {
    const { screen, params } = screenAt(location) ?? {};
    const own =
      (screen === "player" || screen === "career") && params?.player === connection.player?.id;
    whoami.ariaCurrent = own ? "page" : null;
    gear.ariaCurrent = screen === "settings" ? "page" : null;
    return own;
  }

  connection.on("welcome", ({ player }) => {
    whoami.href = address("player", { player: player.id });
    whoami.ariaLabel = t("app.own_page", { name: player.name });
    fill(whoami, playerFace(player), h("bdi", {}, player.name));
  });
  return { element: h("div", { class: "own-links" }, whoami, gear), mark };
}
