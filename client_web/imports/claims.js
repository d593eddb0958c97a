import { Emitter } from "../lib/emitter.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { h } from "../ui/dom.js";
import { messageOf } from "../ui/format.js";
import { notify } from "../ui/notices.js";

const MOST_AT_ONCE = 100;

/** Tells when a claim has been made or taken back. @type {Emitter<void>} */
export const claimsChanged = new Emitter();

/** The imports that the player has said are theirs. */
export async function claimedImports() {
  return (await connection.askAsPlayer({ type: "claims" }, "claims")).games;
}

/** A switch that says whether the player played these imports. @param {string[]} games @param {string[]} claimed */
export function claimSwitch(games, claimed) {
  const checked = games.every((game) => claimed.includes(game));
  const input = h("input", { type: "checkbox", role: "switch", checked });
  // One change at a time, since the server may answer two requests in either order.
  let sent = Promise.resolve();
  input.addEventListener("change", () => {
    const mine = input.checked;
    sent = sent
      .then(() => claim(games, mine))
      .catch((error) => {
        input.checked = !mine;
        notify(messageOf(error));
      });
  });
  return input;
}

/** `claimSwitch` with its words. @param {string[]} games */
export async function claimToggle(games) {
  const input = claimSwitch(games, await claimedImports());
  return h("label", { class: "toggle" }, input, t("insights.claim", { count: games.length }));
}

/** @param {string[]} games @param {boolean} mine */
async function claim(games, mine) {
  for (let first = 0; first < games.length; first += MOST_AT_ONCE) {
    const some = games.slice(first, first + MOST_AT_ONCE);
    await connection.askAsPlayer({ type: "claim", games: some, mine }, "claims");
  }
  claimsChanged.emit();
}
