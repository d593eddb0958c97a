/** @import { ImportedGame } from "../protocol.js" */
import { describeLevel } from "../game/levels.js";
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { fill, h } from "../ui/dom.js";
import { messageOf, seconds } from "../ui/format.js";
import { button, pager, table } from "../ui/widgets.js";
import { claimedImports, claimSwitch } from "./claims.js";

/** The player's imports. It stays empty if there are none. */
export function ownImports() {
  const element = h("div", { class: "stack", hidden: true });

  /** @param {number} offset @returns {Promise<void>} */
  async function show(offset) {
    const page = await connection.askAsPlayer({ type: "imports", offset }, "imports");
    const claimed = page.total ? await claimedImports() : [];
    const { games, total, page_size: size } = page;
    if (offset && offset >= total) return show(Math.max(0, offset - size));
    /** @param {ImportedGame} row */
    const deletion = ({ game }) =>
      button(
        t("imports.delete"),
        async () => {
          await connection.askAsPlayer({ type: "delete_import", game }, "done");
          await show(offset);
        },
        "quiet",
      );
    /** @param {ImportedGame} row */
    const claim = ({ game }) => {
      const input = claimSwitch([game], claimed);
      input.ariaLabel = t("insights.claim", { count: 1 });
      return h("label", { class: "toggle" }, input);
    };
    const columns = [
      { title: t("imports.game"), cell: link, class: "grow" },
      { title: t("imports.time"), cell: outcome, class: "number" },
      { title: t("insights.mine"), cell: claim },
      { title: t("imports.delete"), cell: deletion },
    ];
    element.hidden = !total;
    fill(
      element,
      h("hr"),
      h("h3", {}, t("imports.yours")),
      table(t("imports.yours"), columns, games),
      total > size && pager({ offset, total, size }, show),
    );
  }

  show(0).catch((error) => {
    element.hidden = false;
    fill(element, h("p", { class: "note" }, messageOf(error)));
  });
  return element;
}

/** @param {ImportedGame} row */
function link({ game, origin, level }) {
  const name = h("bdi", {}, origin.player || origin.program);
  const kind = h("p", { class: "note" }, describeLevel({ level, no_guess: false }));
  return [h("a", { href: address("replay", { game }) }, name), kind];
}

/** @param {ImportedGame} row */
function outcome({ status, time_ms }) {
  return status === "won" ? seconds(time_ms) : t("game.lost");
}
