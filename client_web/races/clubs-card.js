/** @import { ClubSummary } from "../protocol.js" */
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { fill, h } from "../ui/dom.js";
import { messageOf } from "../ui/format.js";
import { badge, card, linkButton } from "../ui/widgets.js";

/** The way from Race to clubs. @param {AbortSignal} signal */
export function clubsCard(signal) {
  const more = h(
    "div",
    { class: "cluster" },
    linkButton(t("clubs.start_or_join"), address("clubs")),
  );
  return card(t("clubs.title"), h("p", { class: "note" }, t("clubs.lead")), ownClubs(signal), more);
}

/** The player's clubs. It shows only if there are any. @param {AbortSignal} signal */
export function ownClubs(signal) {
  const list = h("div", { class: "tiles", hidden: true });
  async function show() {
    const tiles = await connection.askWithRetry({ type: "clubs" }, "clubs", signal).then(
      ({ clubs }) => clubs.map(tile),
      (error) => [h("p", { class: "problem" }, messageOf(error))],
    );
    list.hidden = !tiles.length;
    fill(list, tiles);
  }
  connection.whenOnline(show, signal);
  return list;
}

/** @param {ClubSummary} club */
function tile({ club, name, members, to_play }) {
  return h(
    "a",
    { class: "card", href: address("club", { club }) },
    h("span", { class: "name" }, h("bdi", {}, name)),
    h(
      "span",
      { class: "cluster" },
      h("span", { class: "note" }, t("clubs.member_count", { count: members })),
      to_play > 0 && badge(t("clubs.to_play", { count: to_play }), "accent"),
    ),
  );
}
