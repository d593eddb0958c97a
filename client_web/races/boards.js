/** @import { Racer, RaceState } from "../protocol.js" */
import { liveThumbnail } from "../game/thumbnail.js";
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { h } from "../ui/dom.js";
import { KeyedList } from "../ui/keyed-list.js";
import { playerName } from "../ui/widgets.js";

/** The leaders' boards, whenever they may be shown. @param {number} most @param {AbortSignal} signal */
export function raceBoards(most, signal) {
  const element = h("ul", { class: "tiles", "aria-label": t("races.boards") });
  /** @param {Racer} racer @param {AbortSignal} gone */
  const build = (racer, gone) => tile(id, racer, gone);
  const tiles = new KeyedList(element, ({ game }) => `${game}`, build, signal);
  let id = "";
  /** @type {Racer[]} */
  let shown = [];
  /** @param {RaceState} race */
  function show(race) {
    id = race.race;
    const finished = race.status === "finished";
    const dealt = finished || race.open_boards ? race.players.filter(({ game }) => game) : [];
    // A board that is shown gets a head start, so that a close race does not flicker.
    const had = new Set(finished ? [] : shown.map(({ game }) => game));
    const rank = (/** @type {Racer} */ it) => (it.position ?? 0) - (had.has(it.game) ? 2.5 : 0);
    shown = dealt.toSorted((a, b) => rank(a) - rank(b)).slice(0, most);
    tiles.show(shown, { reorder: finished });
  }
  return { element, show };
}

/** @param {string} race @param {Racer} racer @param {AbortSignal} gone */
function tile(race, racer, gone) {
  const { session, element: picture } = liveThumbnail(`${racer.game}`, gone);
  const link = h("a", { class: "card" }, picture, playerName(racer));
  const element = h("li", {}, link);
  // A deleted player's game is gone.
  session.failed.on(() => element.toggleAttribute("hidden", true), gone);
  /** @param {Racer} now */
  const update = ({ place, game }) => {
    link.href = place
      ? address("replay", { game: `${game}`, race })
      : address("watch", { game: `${game}` });
  };
  return { element, update };
}
