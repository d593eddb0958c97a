/** @import { Visit } from "../app/router.js" */
import { describeLevel } from "../game/levels.js";
import { GamePanel } from "../game/panel.js";
import { GameSession } from "../game/session.js";
import { fill, h } from "../ui/dom.js";
import { playerName } from "../ui/widgets.js";

/** Any game, by its link. Its own players can play it here. @param {Visit} visit */
export default function watch({ root, params, signal }) {
  const about = h("div", { class: "about" }, h("h1", {}, "Watch a game"));
  const tally = h("span", { class: "tally" });
  const panel = new GamePanel(signal, { lead: about, middle: tally });
  const session = GameSession.watch(params.game, signal);
  fill(root, panel.element);
  panel.show(session);

  session.changed.on(({ cells }) => {
    const { state } = session;
    if (!state) return;
    tally.textContent = session.ended ? "Ended" : session.seated ? "Your game" : "Live";
    if (cells) return;
    fill(
      about,
      h("h1", {}, state.players.map(playerName)),
      h("p", {}, describeLevel(state)),
      h("a", { href: "#/live" }, "All live games"),
    );
  }, signal);
}
