/** @import { Visit } from "../lib/navigation.js" */
import { address } from "../lib/addresses.js";
import { redirect } from "../lib/navigation.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { fill, h } from "../ui/dom.js";
import { card, field, form, page } from "../ui/widgets.js";

/** An invitation. Joining takes one press, under the name that the player has. @param {Visit} visit */
export default async function join({ root, params: { invite }, signal }) {
  const request = /** @type {const} */ ({ type: "find_club", invite });
  const found = await connection.askWithRetry(request, "club_invitation", signal);
  if (signal.aborted) return;
  const { club, members } = found;
  if (found.joined) return redirect(address("club", { club }));

  const name = h("input", { autocomplete: "nickname", value: connection.player?.name });
  async function send() {
    const wished = name.value.trim();
    if (wished && wished !== connection.player?.name) {
      await connection.askAsPlayer({ type: "rename", name: wished }, "welcome", signal);
    }
    await connection.askAsPlayer({ type: "join_club", club, invite }, "club", signal);
    if (!signal.aborted) redirect(address("club", { club }));
  }
  const joining = form(
    send,
    h("p", {}, t("clubs.invited_explained")),
    field(t("clubs.your_name"), name),
    h("button", { class: "button primary" }, t("clubs.join")),
  );
  const lead = t("clubs.member_count", { count: members });
  fill(root, page(h("bdi", {}, found.name), lead, card(t("clubs.invited"), joining)));
}
