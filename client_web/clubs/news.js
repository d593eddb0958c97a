/** @import { ClubNews } from "../protocol.js" */
/** @import { OpenClub } from "./club.js" */
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { h } from "../ui/dom.js";
import { isolated, seconds } from "../ui/format.js";
import { whenChanged } from "../ui/redraw.js";
import { card } from "../ui/widgets.js";
import { listOf } from "./wording.js";

/** What happened since the member last looked, on any device. @param {OpenClub} open @param {AbortSignal} signal */
export function newsCard(open, signal) {
  const { club } = open.state;
  const list = h("ul", { class: "club-news" });
  const element = Object.assign(card(t("clubs.news"), list), { hidden: true });
  const told = new Set();
  async function show() {
    const news = await connection.askWithRetry({ type: "club_news", club }, "club_news", signal);
    const lines = linesOf(news).filter((line) => !told.has(line));
    // A tab that nobody is looking at must not use the news up.
    if (!lines.length || signal.aborted || document.hidden) return;
    for (const line of lines) told.add(line);
    list.prepend(...lines.map((line) => h("li", {}, line)));
    element.hidden = false;
    await connection.askAsPlayer({ type: "club_seen", club, until: news.until }, "done");
  }
  // The page is whole without it, and it is asked for again at the next change.
  const follow = whenChanged(() => show().catch(() => {}));
  const check = () =>
    follow([
      document.hidden,
      open.state.this_week,
      open.state.week.standings.map((it) => it.points),
    ]);
  open.changed.on(check, signal);
  check();
  return element;
}

/** @param {ClubNews} news */
function linesOf({ seasons, weeks, beaten }) {
  return [
    ...seasons.map(({ season, by }) =>
      t("clubs.won_season", { count: by.length, names: listOf(by.map(isolated)), season }),
    ),
    ...weeks.map(({ season, week_of_season: week = 0, by }) =>
      t("clubs.won_week", { count: by.length, names: listOf(by.map(isolated)), week, season }),
    ),
    ...beaten.map(({ by, board, time_ms, own_time_ms }) =>
      t("clubs.beat_you", {
        name: isolated(by),
        board: board + 1,
        theirs: seconds(time_ms),
        yours: seconds(own_time_ms),
      }),
    ),
  ];
}
