import { Stored } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { h } from "../ui/dom.js";
import { field, form } from "../ui/widgets.js";
import { changeRace } from "./own-race.js";

/** The player who has given their name here. */
const named = new Stored("named", { player: "" });

/** Taking a seat at an event, under a name that the room will know. @param {string} race @param {AbortSignal} signal */
export function joinByName(race, signal) {
  const input = h("input", { autocomplete: "nickname", enterkeyhint: "go" });
  const { id = "", name = "" } = connection.player ?? {};
  // Only a newcomer has to type: the name that a guest is given tells the room nothing.
  if (named.read().player === id) input.value = name;
  else {
    connection.askWithRetry({ type: "profile", player: id, limit: 1 }, "profile", signal).then(
      ({ total }) => {
        if (total && !input.value) input.value = name;
      },
      () => undefined,
    );
  }
  async function join() {
    const wished = input.value.trim();
    if (!wished) {
      input.focus();
      throw new Error(t("races.name_needed"));
    }
    if (wished !== connection.player?.name) {
      await connection.askAsPlayer({ type: "rename", name: wished }, "welcome", signal);
    }
    named.write({ player: connection.player?.id ?? "" });
    await changeRace({ type: "join_race", race });
  }
  const submit = h("button", { class: "button primary" }, t("races.join"));
  const row = h("div", { class: "entry" }, field(t("races.your_name"), input), submit);
  return h("div", { class: "card" }, form(join, row));
}
