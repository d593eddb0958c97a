/** @import { Visit } from "../lib/navigation.js" */

import { t } from "../lib/words.js";
import { ladderCard } from "../matches/ladder.js";
import { quickMatch } from "../matches/quick-match.js";
import { pollLobby } from "../net/follow.js";
import { fill, h, stylesheet } from "../ui/dom.js";
import { card, page } from "../ui/widgets.js";
import { clubsCard } from "./clubs-card.js";
import { codeForm, raceForm } from "./new-race.js";
import { openRaces } from "./open-races.js";
import { waysBack } from "./own-race.js";
import { racePicture } from "./picture.js";

stylesheet(import.meta.resolve("./races.css"));

/** Seeking an opponent, making a race, and finding one. @param {Visit} visit */
export default function races({ root, signal }) {
  const [open, back] = [openRaces(signal), waysBack()];
  const ways = [card(t("races.new"), raceForm(signal)), card(t("races.have_code"), codeForm())];
  const none = h("p", { class: "none-open", hidden: true }, t("races.none_open"));
  fill(
    root,
    page(
      t("races.title"),
      t("races.lead"),
      racePicture(),
      back.length > 0 && h("div", { class: "cluster" }, back),
      quickMatch(signal),
      ladderCard(signal),
      clubsCard(signal),
      h("div", { class: "ways-in" }, ways),
      open.element,
      none,
    ),
  );
  return pollLobby(({ races }) => {
    open.show(races);
    none.hidden = races.length > 0;
  }, signal);
}
