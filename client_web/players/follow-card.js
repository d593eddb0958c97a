import { fullAddress } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { h } from "../ui/dom.js";
import { copyLink } from "../ui/share.js";
import { button, card } from "../ui/widgets.js";

/** The address at which others watch whatever this player is playing. @param {AbortSignal} signal */
export function followCard(signal) {
  const link = h("a");
  function show() {
    const { player } = connection;
    if (player) link.href = link.textContent = fullAddress("follow", { player: player.id });
  }
  connection.on("welcome", show, signal);
  show();
  link.style.overflowWrap = "anywhere";
  const buttons = [
    button(t("lobby.copy_follow"), () => link.href && copyLink(link.href)),
    button(t("lobby.copy_follow_bare"), () => link.href && copyLink(`${link.href}?bare`)),
  ];
  return card(
    t("lobby.your_follow_address"),
    h("p", { class: "note" }, t("lobby.follow_explained")),
    h("p", {}, link),
    h("div", { class: "cluster" }, buttons),
  );
}
