/** Offering a player a match, and being offered one. */
/** @import { RankedLevel } from "../game/levels.js" */
/** @import { Challenged, ChallengeSent, Person } from "../protocol.js" */
import { isRanked, LEVEL_NAMES } from "../game/levels.js";
import { sound } from "../game/sound.js";
import { settings } from "../lib/settings.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { openDialog } from "../ui/dialog.js";
import { h, stylesheet } from "../ui/dom.js";
import { isolated } from "../ui/format.js";
import { notify, showUntil } from "../ui/notices.js";
import { showInTitle } from "../ui/title.js";
import { button, form, segmented } from "../ui/widgets.js";
import { preferences } from "./preferences.js";
import { matched } from "./search.js";

stylesheet(import.meta.resolve("./offers.css"));

let sent = new AbortController();

/** Nothing for oneself, or for a bot. @param {Person} rival @param {string} [level] Suggested. */
export function offerButton(rival, level) {
  if (rival.bot || rival.id === connection.player?.id) return undefined;
  return button(t("matches.offer"), () => {
    let chosen = [level, preferences.read().level].find(isRanked) ?? "intermediate";
    const levels = segmented(t("game.level"), LEVEL_NAMES, chosen, (it) => {
      chosen = it;
    });
    const submit = h("button", { class: "button primary" }, t("matches.send_offer"));
    const send = () => offer(rival, chosen).then(() => dialog.close());
    const dialog = openDialog(
      t("matches.offer_title", { name: isolated(rival) }),
      form(send, h("p", {}, t("matches.challenge_lead")), levels, submit),
    );
  });
}

/** @param {Person} rival @param {RankedLevel} level */
async function offer(rival, level) {
  const [name, { listed }] = [isolated(rival), settings.read()];
  const request = { type: /** @type {const} */ ("challenge"), player: rival.id, level, listed };
  const sentFrom = location.pathname;
  const first = await connection.ask(request, "challenge_sent");
  sent.abort();
  const open = new AbortController();
  sent = open;
  function withdraw() {
    connection.send({ type: "unfollow", topic: "challenge" });
    open.abort();
  }
  /** @param {ChallengeSent} reply */
  function hear({ status, race }) {
    if (status === "pending") return;
    open.abort();
    if (race) matched.emit({ race, chosen: location.pathname === sentFrom });
    else if (status === "declined") notify(t("matches.offer_declined", { name }));
    else notify(t("matches.offer_unanswered", { name }));
  }
  const line = h("p", { class: "challenge" }, t("matches.waiting_for", { name }));
  line.append(button(t("matches.withdraw"), withdraw));
  showUntil(line, open.signal);
  connection.on("challenge_sent", hear, open.signal);
  // An offer ends with the connection that sent it.
  connection.changed.on(() => connection.online || open.abort(), open.signal);
  matched.on(withdraw, open.signal);
  hear(first);
}

/** A notice, so that it interrupts no game. @param {Challenged} challenged @param {AbortSignal} open */
export function showOffer({ challenge, by, level }, open) {
  if (!challenge || !by || !level || open.aborted) return;
  const request = { type: /** @type {const} */ ("answer_challenge"), challenge };
  async function accept() {
    const { listed } = settings.read();
    const { race } = await connection.askAsPlayer({ ...request, accept: true, listed }, "race");
    matched.emit({ race, chosen: true });
  }
  const decline = () => connection.askAsPlayer({ ...request, accept: false }, "done");
  const text = t("matches.offered", { name: isolated(by), level: LEVEL_NAMES[level] });
  const answers = [button(t("matches.accept"), accept), button(t("matches.decline"), decline)];
  showUntil(h("p", { class: "challenge" }, text, answers), open);
  showInTitle(text, open);
  sound("won");
}
