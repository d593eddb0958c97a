/** @import { GamePanel } from "../game/panel.js" */
import { preferences } from "../board/preferences.js";
import { address } from "../lib/addresses.js";
import { Stored } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { byFinger, tip } from "./tip.js";

/** `state` stays empty for someone who played before there was a welcome. */
const welcome = new Stored("welcome", { state: "" });

export function endWelcome() {
  welcome.write({ state: "done" });
}

/**
 * Tells a newcomer how to flag and what else there is, until they close the line or win.
 * @param {GamePanel} panel @param {boolean} firstVisit @param {AbortSignal} visit
 */
export function welcomeNewcomer(panel, firstVisit, visit) {
  if (firstVisit && !welcome.read().state) welcome.write({ state: "due" });
  const { swapButtons, noFlags } = preferences.read();
  if (welcome.read().state !== "due" || swapButtons || noFlags) return;
  function close() {
    endWelcome();
    line.remove();
    panel.focus();
  }
  const how = byFinger() ? t("coach.welcome.touch") : t("coach.welcome.mouse");
  const elsewhere = h(
    "span",
    { class: "elsewhere" },
    h("a", { href: address("guide") }, t("coach.welcome.offer")),
    h("a", { href: address("daily") }, t("app.daily_board")),
    h("a", { href: address("live") }, t("coach.welcome.watch")),
  );
  const label = t("coach.welcome.dismiss");
  const line = tip(
    [how, " ", t("coach.welcome.coach"), elsewhere],
    h("button", { class: "button quiet", "aria-label": label, onclick: close }, icon("close")),
  );
  panel.outcome.after(line);
  // The line stays for this visit, since the board would move if it went.
  panel.shown.on(({ session, signal }) => {
    session.changed.on(
      ({ ended }) => ended && session.state?.status === "won" && endWelcome(),
      signal,
    );
  }, visit);
}
