/** @import { Visit } from "../lib/navigation.js" */
/** @import { ClubState } from "../protocol.js" */
import { AbortSequence } from "../lib/abort-sequence.js";
import { address } from "../lib/addresses.js";
import { Emitter } from "../lib/emitter.js";
import { rememberQuery } from "../lib/navigation.js";
import { every } from "../lib/timers.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { Refusal } from "../net/refusal.js";
import { fill, h, setText, stylesheet } from "../ui/dom.js";
import { isolated } from "../ui/format.js";
import { controlRow } from "../ui/redraw.js";
import { failure } from "../ui/states.js";
import { linkButton, page, segmented } from "../ui/widgets.js";
import { callToRace } from "./calls.js";
import { showInvitation } from "./invitation.js";
import { membersView } from "./members.js";
import { newsCard } from "./news.js";
import { seasonView } from "./season.js";
import { settingsView } from "./settings.js";
import { weekView } from "./week.js";
import { listOf } from "./wording.js";

stylesheet(import.meta.resolve("./clubs.css"));

/** A large club has more readers, and each reading costs more, so it is read less often. */
const [POLL_MS, POLL_MS_PER_MEMBER] = [4000, 200];
const VIEWS = { week: weekView, season: seasonView, members: membersView, settings: settingsView };
const NAMES = {
  week: t("clubs.week"),
  season: t("clubs.season"),
  members: t("clubs.members"),
  settings: t("clubs.settings"),
};

/**
 * @typedef {object} OpenClub What each view is given.
 * @property {ClubState} state
 * @property {Emitter<void>} changed
 * @property {(state: ClubState) => void} take Shows the answer to a change.
 * @property {(week: number | undefined) => Promise<void>} turnTo Undefined is whichever week is on.
 */

/** A club's page, kept up to date while it is looked at. @param {Visit} visit */
export default async function clubScreen({ root, params: { club }, query, signal }) {
  let week = Number.parseInt(query.get("week") ?? "", 10) || undefined;
  const read = () => connection.askWithRetry({ type: "club", club, week }, "club", signal);
  /** @type {OpenClub} */
  const open = {
    state: await read(),
    changed: new Emitter(),
    take(state) {
      if (state.now < open.state.now || state.week.number !== (week ?? state.this_week)) return;
      open.state = state;
      open.changed.emit();
    },
    async turnTo(number) {
      week = number;
      rememberQuery({ week });
      open.take(await read());
    },
  };
  if (signal.aborted) return;

  const [name, playing, controls] = [h("bdi"), h("span"), controlRow(signal)];
  function drawTop() {
    const { state } = open;
    const busy = state.members.filter((it) => it.playing && it.player !== connection.player?.id);
    const count = state.members.length;
    setText(name, state.name);
    setText(
      playing,
      busy.length
        ? t("clubs.playing_now", { names: listOf(busy.map(isolated)) })
        : t("clubs.member_count", { count }),
    );
    const { race } = state;
    controls.show([
      {
        label: t("clubs.invite"),
        press: () => showInvitation(open.state, signal),
        tone: count > 1 ? "" : "primary",
      },
      race
        ? { label: t("clubs.go_to_race"), href: address("race", { race }), tone: "primary" }
        : count > 1 && { label: t("clubs.call"), press: () => callToRace(open.state, signal) },
    ]);
  }
  open.changed.on(drawTop, signal);
  drawTop();

  const [body, views] = [h("div", { class: "stack club" }), new AbortSequence(signal)];
  const keys = /** @type {(keyof typeof VIEWS)[]} */ (Object.keys(VIEWS));
  const first = keys.find((it) => it === query.get("view")) ?? "week";
  /** @param {keyof typeof VIEWS} view */
  const show = (view) => fill(body, VIEWS[view](open, views.next()));
  const tabs = segmented(t("clubs.club"), NAMES, first, (view) => {
    week = undefined;
    rememberQuery({ view });
    show(view);
    refresh();
  });
  fill(root, page(name, playing, controls.element, newsCard(open, signal), tabs, body));
  show(first);

  async function refresh() {
    if (document.hidden || !connection.online) return;
    try {
      open.take(await connection.ask({ type: "club", club, week }, "club"));
    } catch (error) {
      // An outage passes, and what is shown is still of use.
      if (!(error instanceof Refusal && ["forbidden", "not_found"].includes(error.code))) return;
      if (!signal.aborted)
        fill(root, failure(error, linkButton(t("clubs.title"), address("clubs"))));
    }
  }
  every(POLL_MS + POLL_MS_PER_MEMBER * open.state.members.length, refresh, signal);
  document.addEventListener("visibilitychange", refresh, { signal });
}
