import { chosenLanguage, LANGUAGES, nearestLanguage } from "../lib/language.js";
import { language, t } from "../lib/words.js";
import { h } from "../ui/dom.js";
import { card, field, form } from "../ui/widgets.js";

export function languageCard() {
  const chosen = chosenLanguage.read().tag;
  const options = Object.entries(LANGUAGES).map(([tag, name]) =>
    h("option", { value: tag, lang: tag, selected: tag === chosen }, name),
  );
  const automatic = h("option", { value: "" }, t("players.language_auto"));
  const menu = h("select", {}, automatic, options);
  // A button applies it, since arrow keys change a closed menu at every step.
  const choosing = form(
    () => {
      chosenLanguage.write({ tag: menu.value });
      if (nearestLanguage([menu.value, ...navigator.languages]) !== language) location.reload();
    },
    field(t("players.language_menu"), menu),
    h("div", {}, h("button", { class: "button" }, t("players.language_apply"))),
  );
  return card(t("players.language"), choosing, h("p", { class: "note" }, t("players.translated")));
}
