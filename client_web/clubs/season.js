/** @import { ClubSeason, SeasonStanding } from "../protocol.js" */
/** @import { Column } from "../ui/widgets.js" */
/** @import { OpenClub } from "./club.js" */
import { rememberQuery } from "../lib/navigation.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { h } from "../ui/dom.js";
import { face } from "../ui/face.js";
import { isolated } from "../ui/format.js";
import { loader } from "../ui/loader.js";
import { whenChanged } from "../ui/redraw.js";
import { loading } from "../ui/states.js";
import { placeBadge, playerName, table } from "../ui/widgets.js";
import { turner } from "./turner.js";
import { listOf } from "./wording.js";

/** A season's table, and the way to the past ones. @param {OpenClub} open @param {AbortSignal} signal */
export function seasonView(open, signal) {
  const element = h("div", { class: "stack" }, loading());
  const load = loader(element, signal);
  const asked = new URLSearchParams(location.search).get("season");
  let season = Number.parseInt(asked ?? "", 10) || undefined;

  const show = () =>
    load(async (shown) => {
      const request = /** @type {const} */ ({ type: "club_season", club: open.state.club, season });
      const found = await connection.askWithRetry(request, "club_season", shown);
      const title = t("clubs.season_number", { season: found.season });
      const note = t("clubs.best_weeks", { counted: found.counted_weeks, weeks: found.weeks });
      return [turner(title, note, found.season, found.this_season, turn), standings(found)];
    });
  /** @param {number} to */
  function turn(to) {
    season = to;
    rememberQuery({ view: "season", season });
    return show();
  }
  const follow = whenChanged(show);
  const check = () =>
    follow([open.state.this_week, open.state.week.standings.map((it) => it.points)]);
  open.changed.on(check, signal);
  check();
  return element;
}

/** @param {ClubSeason} season */
function standings({ standings, champions }) {
  if (!standings.length) return h("p", { class: "card note" }, t("clubs.nobody_played"));
  /** @type {Column<SeasonStanding>[]} */
  const weeks = standings[0].weeks.map((_, at) => ({
    title: t("clubs.week_short", { week: at + 1 }),
    class: "number roomy",
    cell: (it) => it.weeks[at] ?? "–",
  }));
  /** @type {Column<SeasonStanding>[]} */
  const columns = [
    { title: t("clubs.place"), cell: (it) => placeBadge(it.place) },
    { title: t("clubs.player"), class: "grow", cell: playerName },
    ...weeks,
    { title: t("clubs.points"), class: "number", cell: (it) => h("b", {}, it.points) },
  ];
  const names = listOf(champions.map(isolated));
  const crown = t("clubs.champions", { count: champions.length, names });
  return h(
    "section",
    { class: "card" },
    champions.length > 0 && h("p", { class: "club-champion" }, face("won"), crown),
    table(t("clubs.season"), columns, standings, (it) => it.player === connection.player?.id),
  );
}
