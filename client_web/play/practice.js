/** @import { GamePanel } from "../game/panel.js" */
/** @import { Visit } from "../lib/navigation.js" */
/** @import { PlayPastDaily, Retry } from "../protocol.js" */
import { about } from "../game/frame.js";
import { restartButton } from "../game/hud.js";
import { GameSession } from "../game/session.js";
import { AbortSequence } from "../lib/abort-sequence.js";
import { rememberQuery } from "../lib/navigation.js";
import { settings } from "../lib/settings.js";
import { t } from "../lib/words.js";
import { fill, h } from "../ui/dom.js";
import { onKeys } from "../ui/shortcuts.js";
import { dismissal } from "./unfinished.js";

/**
 * Any number of unranked attempts at one board. The address holds the present one.
 * @param {Visit} visit @param {GamePanel} panel @param {string} title
 * @param {Retry | PlayPastDaily} request Begins an attempt.
 */
export function practise({ root, query, signal }, panel, title, request) {
  let dismiss = () => {};
  const attempts = new AbortSequence(signal);
  panel.shown.on((shown) => (dismiss = dismissal(shown.session, shown.signal)), signal);
  panel.lead.prepend(about(title, h("p", { class: "until-won" }, t("play.not_ranked"))));
  fill(panel.hud.middle, restartButton(t("ui.try_again"), start));
  fill(root, panel.element);
  onKeys({ F2: start }, signal);

  function start() {
    dismiss();
    const [leave, { listed }] = [attempts.next(), settings.read()];
    const session = GameSession.start({ ...request, listed }, leave);
    const remember = () => rememberQuery({ ...Object.fromEntries(query), attempt: session.id });
    session.changed.on(({ cells }) => !cells && remember(), leave);
    panel.show(session);
  }

  const attempt = query.get("attempt");
  if (!attempt) return start();
  const leave = attempts.next();
  const session = GameSession.watch(attempt, leave);
  // Someone who was sent this address gets an attempt of their own.
  session.changed.on(() => session.state && !session.seated && start(), leave);
  panel.show(session);
  session.failed.on(start, leave);
}
