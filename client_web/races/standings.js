/** @import { Racer, RaceState } from "../protocol.js" */
import { liveThumbnail } from "../game/thumbnail.js";
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { h, setText } from "../ui/dom.js";
import { KeyedList } from "../ui/keyed-list.js";
import { badge, button, playerLink, playerName } from "../ui/widgets.js";
import { describeRun, inOrder } from "./racers.js";

const MOST_BOARDS = 12;

/** Everyone with a seat. @param {(player: string) => void} remove @param {AbortSignal} signal */
export function standings(remove, signal) {
  let host = "";

  /** @param {Racer} racer */
  function row({ player, ...person }) {
    const own = player === connection.player?.id;
    const [place, run, wins] = [
      h("span", { class: "place" }),
      h("b"),
      h("span", { class: "note" }),
    ];
    const [bar, hostBadge] = [h("progress", { "aria-hidden": "true" }), badge(t("races.host"))];
    const removal = button("×", () => remove(player), "quiet");
    removal.ariaLabel = removal.title = t("races.remove", { name: person.name });
    const who = h("div", { class: "who" }, playerLink(player, person), hostBadge, wins);
    const element = h("li", { class: own && "own" }, place, who, run, removal, bar);
    /** @param {Racer} now */
    function update(now) {
      place.dataset.place = place.textContent = `${now.place ?? ""}`;
      setText(run, describeRun(now));
      setText(wins, now.score ? t("races.wins", { count: now.score }) : "");
      [bar.value, bar.hidden, element.dataset.ended] = [now.progress, !now.game, now.status];
      hostBadge.hidden = player !== host;
      removal.hidden = own || host !== connection.player?.id;
    }
    return { element, update };
  }

  const element = h("ol", { class: "standings", "aria-label": t("races.racers") });
  const rows = new KeyedList(element, ({ player, name }) => `${player} ${name}`, row, signal);
  /** @param {RaceState} race */
  function show(race) {
    host = race.host;
    rows.show(inOrder(race), { reorder: true });
  }
  return { element, show };
}

/** The racers' boards, whenever they may be shown. @param {AbortSignal} signal */
export function raceBoards(signal) {
  const element = h("ul", { class: "tiles", "aria-label": t("races.boards") });
  const tiles = new KeyedList(element, ({ game }) => `${game}`, tile, signal);
  /** @param {RaceState} race */
  function show(race) {
    const visible = race.status === "finished" || race.open_boards;
    const racers = race.status === "finished" ? inOrder(race) : race.players;
    tiles.show(racers.filter(({ game }) => game && visible).slice(0, MOST_BOARDS));
  }
  return { element, show };
}

/** @param {Racer} racer @param {AbortSignal} gone */
function tile(racer, gone) {
  const picture = liveThumbnail(`${racer.game}`, gone).element;
  const link = h("a", { class: "card" }, picture, playerName(racer));
  /** @param {Racer} now */
  const update = ({ place, game }) => {
    link.href = address(place ? "replay" : "watch", { game: `${game}` });
  };
  return { element: h("li", {}, link), update };
}
