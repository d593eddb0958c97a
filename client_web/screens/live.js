/** @import { Visit } from "../app/router.js" */
/** @import { LiveGame } from "../protocol.js" */
import { describeLevel } from "../game/levels.js";
import { connection } from "../net/connection.js";
import { fill, h } from "../ui/dom.js";
import { percent } from "../ui/format.js";
import { empty, loading } from "../ui/states.js";
import { page, playerName } from "../ui/widgets.js";

const REFRESH_MS = 2000;

/** @param {Visit} visit */
export default async function live({ root, signal }) {
  const body = h("div", {}, loading());
  const list = h("ul", { class: "tiles" });
  const nobody = empty("Nobody is playing right now", "Start a game, and it appears here.");
  fill(root, page("Live", "Games in progress on this server. Pick one to watch.", body));

  /** Kept between refreshes, so that the focus stays put. @type {Map<string, ReturnType<typeof tile>>} */
  const tiles = new Map();
  while (!signal.aborted) {
    const { games } = await connection.insist({ type: "live" }, "live", signal);
    for (const [id, { element }] of tiles) {
      if (games.some(({ game }) => game === id)) continue;
      element.remove();
      tiles.delete(id);
    }
    for (const game of games) {
      const shown = tiles.get(game.game) ?? tile(game);
      if (!tiles.has(game.game)) list.append(shown.element);
      tiles.set(game.game, shown);
      shown.update(game);
    }
    const content = games.length ? list : nobody;
    if (body.firstChild !== content) fill(body, content);
    await new Promise((resume) => setTimeout(resume, REFRESH_MS));
  }
}

/** @param {LiveGame} game */
function tile(game) {
  const bar = h("progress", { "aria-hidden": "true" });
  const detail = h("span", { class: "note" });
  const link = h(
    "a",
    { class: "card", href: `#/watch/${game.game}` },
    playerName(game),
    detail,
    bar,
  );
  /** @param {LiveGame} now */
  function update({ progress }) {
    bar.value = progress;
    detail.textContent = `${describeLevel(game)} · ${percent(progress)} cleared`;
  }
  return { element: h("li", {}, link), update };
}
