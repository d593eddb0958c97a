/** @import { GetHistory, PastGame } from "../protocol.js" */
/** @import { Column } from "../ui/widgets.js" */
import { describeKind, LEVEL_NAMES } from "../game/levels.js";
import { unrankedNote } from "../game/result.js";
import { address } from "../lib/addresses.js";
import { rememberQuery } from "../lib/navigation.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { racePlaces } from "../races/history.js";
import { h } from "../ui/dom.js";
import { date, percent } from "../ui/format.js";
import { loader } from "../ui/loader.js";
import { dailyLink, playLink } from "../ui/states.js";
import { card, linkButton, pager, table } from "../ui/widgets.js";
import { COLUMNS } from "./columns.js";
import { countIn, filterControls } from "./filters.js";

const PAGE_ROWS = 20;

/** Each is named as in the request. */
const FILTERS = {
  level: {
    label: t("game.level"),
    options: { all: t("rankings.all_levels"), ...LEVEL_NAMES, custom: t("game.custom") },
  },
  mode: {
    label: t("rankings.mode"),
    options: {
      all: t("rankings.all_modes"),
      solo: t("rankings.mode_solo"),
      daily: t("rankings.mode_daily"),
      race: t("rankings.mode_race"),
      coop: t("rankings.mode_coop"),
      challenge: t("sharing.challenge"),
      club: t("rankings.mode_club"),
      practice: t("rankings.mode_practice"),
    },
  },
  status: {
    label: t("game.result"),
    options: {
      all: t("rankings.all_results"),
      won: t("rankings.result_won"),
      lost: t("game.lost"),
    },
  },
};

/** @type {Column<PastGame>[]} */
const FIGURES = [
  { title: t("game.result"), cell: describeResult },
  COLUMNS.time,
  { ...COLUMNS.speed, class: "number roomy" },
  COLUMNS.date,
];

/** A player's games, with the filters and the page in the address. @param {string} player @param {URLSearchParams} query @param {AbortSignal} signal */
export async function historyCard(player, query, signal) {
  const { chosen, controls } = filterControls(FILTERS, query, () => turn(0));
  const body = h("div", { class: "stack" });
  const show = loader(body, signal);
  const only = () => Object.fromEntries(Object.entries(chosen).filter(([, it]) => it !== "all"));

  /** @param {number} offset */
  function turn(offset) {
    rememberQuery({ ...only(), offset });
    return load(offset);
  }

  /** @param {number} offset */
  function load(offset) {
    /** @type {GetHistory} */
    const request = { type: "history", player, offset, limit: PAGE_ROWS, ...only() };
    return show(async (view) => {
      const { games, total } = await connection.askWithRetry(request, "history", view);
      if (!total) return [noMatch(chosen, player)];
      const places = racePlaces(games, view);
      const cell = (/** @type {PastGame} */ it) => [
        describeKind(it),
        places.get(it.game),
        h("p", { class: "note cramped" }, date(it.ended_at)),
      ];
      const columns = [{ title: t("rankings.game"), cell }, ...FIGURES];
      return [
        table(t("rankings.history"), columns, games.map(onOneClock)),
        pager({ offset, total, size: PAGE_ROWS }, turn),
      ];
    });
  }

  await load(countIn(query, "offset"));
  return card(t("rankings.history"), h("div", { class: "cluster" }, controls), body);
}

/** @param {Record<string, string>} chosen @param {string} player */
function noMatch({ level, mode }, player) {
  const race = linkButton(t("lobby.race_a_bot"), address("races"), "primary");
  const way = { daily: dailyLink(), race }[mode] ?? playLink({ level });
  const own = player === connection.player?.id;
  return h("div", { class: "state" }, h("p", {}, t("rankings.no_match")), own && way);
}

/**
 * A ranked win keeps its ranked time. Any other game shows the time that its player saw.
 * @param {PastGame} game @returns {PastGame}
 */
function onOneClock(game) {
  const { status, unranked, time_ms, clock_ms, bbbv_per_second: speed } = game;
  if (status === "won" && (!unranked || clock_ms === undefined)) return game;
  // An old loss has only a speed by the other clock.
  if (!clock_ms) return { ...game, bbbv_per_second: undefined };
  return { ...game, time_ms: clock_ms, bbbv_per_second: speed && (speed * time_ms) / clock_ms };
}

/** @param {PastGame} game */
function describeResult(game) {
  if (game.status !== "won") return t("game.lost_at", { percent: percent(game.progress) });
  // Its place says who won.
  if (game.mode === "race") return t("game.cleared");
  return [t("rankings.result_won"), game.counted && unrankedNote(game)];
}
