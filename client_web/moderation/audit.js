/** @import { Audit } from "../protocol.js" */
import { language, t } from "../lib/words.js";
import { h } from "../ui/dom.js";
import { button, playerLink } from "../ui/widgets.js";

const MOMENT = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });

/** @param {Audit} audit @param {(player: string) => unknown} unban */
export function auditList({ entries, people, banned }, unban) {
  const links = new Map(people.map((it) => [it.id, () => playerLink(it.id, it)]));
  const lines = entries.map(({ at, by, action, player = "", detail }) =>
    h(
      "li",
      { class: "cluster" },
      h("span", { class: "note" }, MOMENT.format(at)),
      links.get(by ?? "")?.() ?? h("span", {}, t("moderation.command_line")),
      h("code", {}, action),
      links.get(player)?.(),
      detail && h("code", {}, detail),
      action === "ban" &&
        banned.includes(player) &&
        button(t("moderation.unban"), () => unban(player)),
    ),
  );
  return h("ol", { class: "card stack audit" }, lines);
}
