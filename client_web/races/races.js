/** @import { Visit } from "../lib/navigation.js" */
/** @import { NewRace } from "../protocol.js" */
import { LEVEL_NAMES } from "../game/levels.js";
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
      location.hash = `/race/${race}`;
    },
    segmented("Level", LEVEL_NAMES, request.level, (level) => Object.assign(request, { level })),
    toggle("No guessing", true, (no_guess) => Object.assign(request, { no_guess })),
    toggle("List it for anyone to join", true, (listed) => Object.assign(request, { listed })),
    h("div", { class: "cluster" }, h("button", { class: "button primary" }, "Make a race")),
  );
  const [open, back] = [openRaces(signal), wayBack()];
  const lead = "From 2 to 50 players, one board, one countdown. Bring friends, or add a bot.";
  fill(
    root,
    page(
      "Race",
      lead,
      back && h("div", { class: "cluster" }, back),
      card("New race", options),
      open.element,
    ),
  );
  return pollLobby((lobby) => open.show(lobby.races), signal);
}
