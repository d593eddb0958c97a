/** @import { Visit } from "../lib/navigation.js" */
/** @import { LiveGame } from "../protocol.js" */
import { describeKind } from "../game/levels.js";
import { liveThumbnail } from "../game/thumbnail.js";
import { address } from "../lib/addresses.js";
import { every } from "../lib/timers.js";
import { t } from "../lib/words.js";
import { pollLobby } from "../net/follow.js";
import { openRaces } from "../races/open-races.js";
import { runningRaces } from "../races/running-races.js";
import { fill, h, setText } from "../ui/dom.js";
import { percent } from "../ui/format.js";
import { KeyedList } from "../ui/keyed-list.js";
import { empty, loading, playLink } from "../ui/states.js";
import { linkButton, page, playerName } from "../ui/widgets.js";

/** Fewer than the games that a connection may follow. */
const MOST_TILES = 18;
const CLOCK_STEP_MS = 250;

/** @param {Visit} visit */
export default function live({ root, signal }) {
  const body = h("div", {}, loading());
  const tiles = new KeyedList(h("ul", { class: "tiles" }), ({ game }) => game, tile, signal);
  const [races, running] = [openRaces(signal), runningRaces(signal)];
  const nobody = empty(
    t("lobby.nobody"),
    t("lobby.start_a_game"),
    h(
      "div",
      { class: "cluster" },
      playLink(),
      linkButton(t("lobby.race_a_bot"), address("races")),
      linkButton(t("ui.go_to_daily"), address("daily")),
    ),
  );
  const tv = h(
    "div",
    { class: "cluster", hidden: true },
    linkButton(t("lobby.watch_tv"), address("tv"), "primary"),
  );
  const lead = t("lobby.lead");
  const heading = h("h2", { hidden: true }, t("lobby.games"));
  const section = h("section", { class: "stack" }, heading, body);
  fill(root, page(t("lobby.title"), lead, tv, running.element, races.element, section));

  /** A game keeps its tile while it lasts, so that tiles do not jump about. @type {LiveGame[]} */
  let shown = [];
  return pollLobby((lobby) => {
    const had = new Set(shown.map(({ game }) => game));
    const games = lobby.games.toSorted((a, b) => +had.has(b.game) - +had.has(a.game));
    shown = games.slice(0, MOST_TILES);
    tiles.show(shown);
    races.show(lobby.races);
    running.show(lobby.running);
    tv.hidden = !shown.length;
    heading.hidden = !shown.length || lobby.races.length + lobby.running.length === 0;
    nobody.hidden = lobby.running.length > 0;
    const content = shown.length ? tiles.element : nobody;
    if (body.firstChild !== content) fill(body, content);
  }, signal);
}

/** @param {LiveGame} game @param {AbortSignal} gone */
function tile(game, gone) {
  const { session, element: picture } = liveThumbnail(game.game, gone);
  const [bar, detail] = [h("progress", { "aria-hidden": "true" }), h("span", { class: "note" })];

  function update() {
    const { state, clock } = session;
    bar.value = state ? session.progress : game.progress;
    const time = Math.floor((state ? clock.ms : game.time_ms) / 1000);
    setText(
      detail,
      t("lobby.tile", { kind: describeKind(game), percent: percent(bar.value), seconds: time }),
    );
  }
  every(CLOCK_STEP_MS, update, gone);
  const parts = [picture, playerName(game), detail, bar];
  const link = h("a", { class: "card", href: address("watch", { game: game.game }) }, parts);
  return { element: h("li", {}, link), update };
}
