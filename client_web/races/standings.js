/** @import { Racer, RaceState } from "../protocol.js" */
import { liveThumbnail } from "../game/thumbnail.js";
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { h, setText } from "../ui/dom.js";
import { KeyedList } from "../ui/keyed-list.js";
import { badge, button, playerLink, playerName } from "../ui/widgets.js";
import { describeRun, inOrder, isHost, placeIn } from "./racers.js";

const GLIDE = { duration: 600, easing: "ease-in-out" };
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** Redraws a list, and slides each row from where it was. @param {Element} list @param {() => void} redraw */
export function glide(list, redraw) {
  if (calm.matches || document.documentElement.dataset.theme === "classic") return redraw();
  const rows = /** @type {HTMLElement[]} */ ([...list.children]);
  const before = rows.map((row) => [row.offsetLeft, row.offsetTop, row.offsetHeight]);
  redraw();
  const moves = rows.map((row, i) => [before[i][0] - row.offsetLeft, before[i][1] - row.offsetTop]);
  for (const [i, [x, y]] of moves.entries()) {
    if (!(x || y) || !before[i][2] || !rows[i].isConnected) continue;
    rows[i].animate({ translate: [`${x}px ${y}px`, "0 0"] }, { ...GLIDE, composite: "add" });
  }
}

/**
 * A lane for each racer, which fills toward the finish line.
 * @param {AbortSignal} signal @param {(racer: Racer) => void} [remove] Offered to the host.
 */
export function standings(signal, remove) {
  /** @type {RaceState} */
  let race;

  /** @param {Racer} racer */
  function lane(racer) {
    const { player } = racer;
    const own = player === connection.player?.id;
    const [place, run] = [h("span", { class: "place" }), h("b", { class: "run" })];
    const [wins, gained] = [h("span", { class: "note wins" }), h("span", { class: "gained" })];
    const [points, hostBadge] = [h("span", { class: "points" }), badge(t("races.host"))];
    const removal = button("×", () => remove?.(racer), "quiet");
    removal.ariaLabel = removal.title = t("races.remove", { name: racer.name });
    const who = h("div", { class: "who" }, playerLink(player, racer), hostBadge, wins);
    const parts = [place, who, run, gained, points, removal];
    const element = h("li", { class: own && "own" }, parts);
    /** @param {Racer} now */
    function update(now) {
      place.dataset.place = `${placeIn(race, now) ?? ""}`;
      setText(place, place.dataset.place);
      setText(run, describeRun(now));
      setText(wins, now.score ? t("races.wins", { count: now.score }) : "");
      setText(gained, now.gained ? `+${now.gained}` : "");
      setText(points, race.round ? t("races.points", { count: now.points }) : "");
      element.style.setProperty("--progress", `${now.progress}`);
      element.dataset.ended = now.status;
      hostBadge.hidden = player !== race.host;
      removal.hidden = !remove || own || !isHost(race);
    }
    return { element, update };
  }

  const element = h("ol", { class: "standings", "aria-label": t("races.racers") });
  const rows = new KeyedList(element, ({ player, name }) => `${player} ${name}`, lane, signal);
  /** @param {RaceState} now */
  function show(now) {
    race = now;
    element.dataset.status = now.status;
    glide(element, () => rows.show(inOrder(now), { reorder: true }));
  }
  return { element, show };
}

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
