/** @import { Audit } from "../protocol.js" */
import { language, t } from "../lib/words.js";
import { h } from "../ui/dom.js";
import { isolated } from "../ui/format.js";
import { button, playerLink } from "../ui/widgets.js";

const MOMENT = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });

/** @type {Record<string, string>} */
const ACTIONS = {
  allow: t("moderation.did_allow"),
  ban: t("moderation.did_ban"),
  block: t("moderation.did_block"),
  demote: t("moderation.did_demote"),
  dismiss: t("moderation.did_dismiss"),
  "dismiss-club": t("moderation.did_dismiss"),
  promote: t("moderation.did_promote"),
  refund: t("moderation.did_refund"),
  remove: t("moderation.did_remove"),
  rename: t("moderation.did_rename"),
  "rename-club": t("moderation.did_rename_club"),
  unban: t("moderation.did_unban"),
  unlock: t("moderation.did_unlock"),
};

/** @param {Audit} audit @param {(player: string) => unknown} unban */
export function auditList({ entries, people, banned }, unban) {
  const links = new Map(people.map((it) => [it.id, () => playerLink(it.id, it)]));
  const lines = entries.map(({ at, by, action, player = "", detail, former_name, new_name }) =>
    h(
      "li",
      { class: "cluster", "data-key": at },
      h("span", { class: "note" }, MOMENT.format(at)),
      links.get(by ?? "")?.() ?? h("span", {}, t("moderation.command_line")),
      h("b", {}, ACTIONS[action] ?? action),
      links.get(player)?.(),
      former_name &&
        new_name &&
        h(
          "span",
          {},
          t("moderation.names", {
            former: isolated({ name: former_name }),
            name: isolated({ name: new_name }),
          }),
        ),
      action === "ban" ? terms(detail) : detail && h("code", {}, detail),
      action === "ban" &&
        banned.includes(player) &&
        button(t("moderation.unban"), () => unban(player)),
    ),
  );
  return h("ol", { class: "card stack audit" }, lines);
}

/** A ban's terms, which the log holds as the flags of `livemines admin ban`. @param {string} flags */
function terms(flags) {
  const [hours, closed] = [/--hours (\S+)/, /--address-hours (\S+)/].map((it) =>
    Number(it.exec(flags)?.[1]),
  );
  return [
    h("span", {}, hours ? t("moderation.for_hours", { hours }) : t("moderation.for_good")),
    closed > 0 && h("span", { class: "note" }, t("moderation.address_closed", { hours: closed })),
  ];
}
