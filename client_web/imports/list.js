/** @import { ImportedGame } from "../protocol.js" */
import { describeLevel } from "../game/levels.js";
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { confirmFirst } from "../ui/confirm.js";
import { fill, h } from "../ui/dom.js";
import { date, isolated, messageOf, seconds } from "../ui/format.js";
import { button, pager, table } from "../ui/widgets.js";
import { claimedImports, claimSwitch } from "./claims.js";

/** The same list, as a card of its own. */
export function importsCard() {
  const list = ownImports("h2");
  list.classList.add("card");
  return list;
}

/** The player's imports. It stays empty if there are none. @param {"h2" | "h3"} [heading] */
export function ownImports(heading = "h3") {
  const element = h("div", { class: "stack", hidden: true });

  /** @param {number} offset @returns {Promise<void>} */
  async function show(offset) {
    const page = await connection.askAsPlayer({ type: "imports", offset }, "imports");
    const claimed = page.total ? await claimedImports() : [];
    const { games, total, page_size: size } = page;
    if (offset && offset >= total) return show(Math.max(0, offset - size));
    /** @param {ImportedGame} row */
    function deletion(row) {
      async function remove() {
        await connection.askAsPlayer({ type: "delete_import", game: row.game }, "done");
        await show(offset);
      }
      const name = isolated({ name: row.origin.player || row.origin.program });
      const question = t("imports.delete_question", { name, result: outcome(row) });
      const ask = () =>
        confirmFirst(question, t("imports.delete_warning"), t("imports.delete"), remove);
      return button(t("imports.delete"), ask, "quiet");
    }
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
      h(heading, {}, t("imports.yours")),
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
function link({ game, origin, level, bbbv, imported_at }) {
  const name = h("bdi", {}, origin.player || origin.program);
  const kind = describeLevel({ level, no_guess: false });
  const source = t("imports.source", { program: origin.program, date: date(imported_at) });
  const notes = [t("imports.kind", { kind, bbbv }), source].map((it) =>
    h("p", { class: "note" }, it),
  );
  return [h("a", { href: address("replay", { game }) }, name), ...notes];
}

/** @param {ImportedGame} row */
function outcome({ status, time_ms }) {
  return status === "won" ? seconds(time_ms) : t("game.lost");
}
