/** The members' best times, and any two against each other. */
/** @import { MemberBests } from "../protocol.js" */
/** @import { Column } from "../ui/widgets.js" */
/** @import { OpenClub } from "./club.js" */
import { LEVEL_NAMES, RANKED_LEVELS } from "../game/levels.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { h } from "../ui/dom.js";
import { isolated, seconds } from "../ui/format.js";
import { loader } from "../ui/loader.js";
import { whenChanged } from "../ui/redraw.js";
import { loading } from "../ui/states.js";
import { card, field, figures, playerLink, table } from "../ui/widgets.js";
import { memberChoice } from "./member-choice.js";

/** @param {OpenClub} open @param {AbortSignal} signal */
export function membersView(open, signal) {
  const element = h("div", { class: "stack" }, loading());
  const load = loader(element, signal);
  const show = whenChanged(() =>
    load(async (shown) => {
      const request = /** @type {const} */ ({ type: "club_bests", club: open.state.club });
      const { members } = await connection.askWithRetry(request, "club_bests", shown);
      return [
        card(t("clubs.best_times"), bestTimes(members)),
        members.length > 1 && rivalry(open, shown),
      ];
    }),
  );
  const check = () => show(open.state.members.map((it) => [it.player, it.name]));
  open.changed.on(check, signal);
  check();
  return element;
}

/** @param {MemberBests[]} members */
function bestTimes(members) {
  /** @type {Column<MemberBests>[]} */
  const levels = RANKED_LEVELS.filter((level) => members.some((it) => level in it.times_ms)).map(
    (level) => ({
      title: LEVEL_NAMES[level],
      class: "number",
      cell: ({ times_ms: { [level]: ms } }) => (ms === undefined ? "–" : seconds(ms)),
    }),
  );
  /** @type {Column<MemberBests>} */
  const name = {
    title: t("clubs.player"),
    class: "grow",
    cell: ({ player }) => playerLink(player.id, player),
  };
  const isOwn = (/** @type {MemberBests} */ it) => it.player.id === connection.player?.id;
  return table(t("clubs.best_times"), [name, ...levels], members, isOwn);
}

/** @param {OpenClub} open @param {AbortSignal} signal */
function rivalry({ state: { club, members } }, signal) {
  const own = connection.player?.id;
  const other = members.find((it) => it.player !== own)?.player;
  const [one, two] = [memberChoice(members, own), memberChoice(members, other)];
  const record = h("div", { "aria-live": "polite" });
  const load = loader(record, signal);
  const show = () =>
    load(async (shown) => {
      const [player, rival] = [members[one.selectedIndex], members[two.selectedIndex]];
      if (player === rival) return [h("p", { class: "note" }, t("clubs.choose_two"))];
      const { won, lost, tied } = await connection.askWithRetry(
        { type: "club_rivalry", club, player: player.player, rival: rival.player },
        "club_rivalry",
        shown,
      );
      const boards = { [isolated(player)]: won, [isolated(rival)]: lost, [t("clubs.tied")]: tied };
      return [figures(boards)];
    });
  const choices = [field(t("clubs.player"), one), field(t("clubs.against"), two)];
  show();
  return card(
    t("clubs.head_to_head"),
    h("div", { class: "club-fields", onchange: show }, choices),
    record,
    h("p", { class: "note" }, t("clubs.head_to_head_explained")),
  );
}
