/** @import { Visit } from "../lib/navigation.js" */
/** @import { NewRace } from "../protocol.js" */
import { LEVEL_NAMES } from "../game/levels.js";
import { address } from "../lib/addresses.js";
import { navigate } from "../lib/navigation.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { pollLobby } from "../net/follow.js";
import { fill, h } from "../ui/dom.js";
import { card, form, page, segmented, toggle } from "../ui/widgets.js";
import { openRaces } from "./open-races.js";
import { wayBack } from "./own-race.js";

/** Making a race, and finding one. @param {Visit} visit */
export default function races({ root, signal }) {
  /** @type {NewRace} */
  const request = { type: "new_race", level: "intermediate", no_guess: true, listed: true };
  const options = form(
    async () => {
      const { race } = await connection.askWithRetry(request, "race", signal);
      navigate(address("race", { race }));
    },
    segmented(t("game.level"), LEVEL_NAMES, request.level, (level) =>
      Object.assign(request, { level }),
    ),
    toggle(t("game.no_guessing"), true, (no_guess) => Object.assign(request, { no_guess })),
    toggle(t("races.list_it"), true, (listed) => Object.assign(request, { listed })),
    h("div", { class: "cluster" }, h("button", { class: "button primary" }, t("races.make"))),
  );
  const [open, back] = [openRaces(signal), wayBack()];
  const lead = t("races.lead");
  fill(
    root,
    page(
      t("races.title"),
      lead,
      back && h("div", { class: "cluster" }, back),
      card(t("races.new"), options),
      open.element,
    ),
  );
  return pollLobby((lobby) => open.show(lobby.races), signal);
}
