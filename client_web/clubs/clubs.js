/** @import { Visit } from "../lib/navigation.js" */
import { address } from "../lib/addresses.js";
import { navigate } from "../lib/navigation.js";
import { t } from "../lib/words.js";
import { newAttempt } from "../net/attempt.js";
import { connection } from "../net/connection.js";
import { ownClubs } from "../races/clubs-card.js";
import { fill, h, stylesheet } from "../ui/dom.js";
import { card, field, form, page } from "../ui/widgets.js";
import { choiceFields, FIRST_CHOICES } from "./choices.js";

stylesheet(import.meta.resolve("./clubs.css"));

/** The player's clubs, and the ways to another. @param {Visit} visit */
export default function clubs({ root, signal }) {
  const ways = [card(t("clubs.start"), newClub(signal)), card(t("clubs.have_code"), byCode())];
  const content = [ownClubs(signal), h("div", { class: "club-columns" }, ways)];
  fill(root, page(t("clubs.title"), t("clubs.lead"), content));
}

/** @param {AbortSignal} signal */
function newClub(signal) {
  const name = h("input", { autocomplete: "off", enterkeyhint: "go" });
  const choices = choiceFields(FIRST_CHOICES);
  const attempt = newAttempt();
  async function make() {
    const request = { name: name.value, attempt, ...choices.read() };
    const { club } = await connection.askAsPlayer({ type: "new_club", ...request }, "club", signal);
    if (!signal.aborted) navigate(address("club", { club }));
  }
  return form(
    make,
    field(t("clubs.name"), name),
    h("details", {}, h("summary", {}, t("clubs.choices")), choices.element),
    h("button", { class: "button primary" }, t("clubs.make")),
  );
}

function byCode() {
  const typing = { autocapitalize: "characters", autocomplete: "off", spellcheck: "false" };
  const code = h("input", { ...typing, maxlength: 30, class: "club-code" });
  async function find() {
    const invite = code.value.trim();
    if (!invite) throw new Error(t("clubs.code_needed"));
    await connection.askAsPlayer({ type: "find_club", invite }, "club_invitation");
    navigate(address("joinClub", { invite }));
  }
  return form(
    find,
    field(t("clubs.code"), code),
    h("button", { class: "button" }, t("clubs.find")),
  );
}
