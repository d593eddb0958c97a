/** @import { ClubMember } from "../protocol.js" */
import { h } from "../ui/dom.js";

/** Its `selectedIndex` is the member's. @param {ClubMember[]} members @param {string} [chosen] */
export function memberChoice(members, chosen) {
  const options = members.map(({ player, name }) =>
    h("option", { value: player, selected: player === chosen }, name),
  );
  return h("select", { translate: "no" }, options);
}
