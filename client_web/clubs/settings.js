/** What the owner can change, and any member's way out. */
/** @import { DeleteClub, LeaveClub } from "../protocol.js" */
/** @import { OpenClub } from "./club.js" */
import { address } from "../lib/addresses.js";
import { redirect } from "../lib/navigation.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { reportButton } from "../players/report.js";
import { confirmFirst } from "../ui/confirm.js";
import { h, refill, setText } from "../ui/dom.js";
import { isolated } from "../ui/format.js";
import { notify } from "../ui/notices.js";
import { whenChanged } from "../ui/redraw.js";
import { button, card, field, form } from "../ui/widgets.js";
import { choiceFields } from "./choices.js";
import { memberChoice } from "./member-choice.js";

/** @param {OpenClub} open @param {AbortSignal} signal */
export function settingsView(open, signal) {
  const [choices, people] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  const owns = () => open.state.owner === connection.player?.id;
  // Apart, so that someone who joins does not clear what the owner is typing.
  const drawChoices = whenChanged((owner) => {
    choices.hidden = !owner;
    refill(choices, owns() && choicesCard(open, signal));
  });
  const drawPeople = whenChanged(() =>
    refill(people, owns() && ownersCard(open), leavingCard(open, owns())),
  );
  function draw() {
    const { name, owner, members } = open.state;
    drawChoices(owns());
    drawPeople([name, owner, members.map((it) => [it.player, it.name])]);
  }
  open.changed.on(draw, signal);
  draw();
  return h("div", { class: "club-columns" }, choices, people);
}

/** @param {OpenClub} open @param {AbortSignal} signal */
function choicesCard(open, signal) {
  const { club, settings } = open.state;
  const name = h("input", { value: open.state.name, autocomplete: "off" });
  const [choices, note] = [choiceFields(settings), h("p", { class: "note", role: "status" })];
  function tellWhen() {
    const waits = open.state.settings.from_week > open.state.this_week;
    setText(note, waits ? t("clubs.from_next_week") : t("clubs.when_changes_hold"));
  }
  async function save() {
    const changes = { name: name.value, ...choices.read() };
    open.take(await connection.askAsPlayer({ type: "change_club", club, ...changes }, "club"));
    notify(t("clubs.saved"));
  }
  open.changed.on(tellWhen, signal);
  tellWhen();
  const submit = h("button", { class: "button primary" }, t("clubs.save"));
  return card(
    t("clubs.choices"),
    form(save, field(t("clubs.name"), name), choices.element, note, submit),
  );
}

/** @param {OpenClub} open */
function ownersCard(open) {
  const { club, owner } = open.state;
  const others = open.state.members.filter((it) => it.player !== owner);
  const choice = memberChoice(others);
  /** @param {Parameters<typeof connection.askAsPlayer>[0]} request */
  const change = (request) => async () => open.take(await connection.askAsPlayer(request, "club"));
  function remove() {
    const { player } = others[choice.selectedIndex];
    const title = t("clubs.remove_question", { name: isolated(others[choice.selectedIndex]) });
    const act = change({ type: "remove_club_member", club, player });
    confirmFirst(title, t("clubs.remove_warning"), t("clubs.remove"), act);
  }
  function handOver() {
    const { player } = others[choice.selectedIndex];
    const title = t("clubs.hand_over_question", { name: isolated(others[choice.selectedIndex]) });
    const act = change({ type: "hand_over_club", club, player });
    confirmFirst(title, t("clubs.hand_over_warning"), t("clubs.hand_over"), act);
  }
  function replace() {
    const title = t("clubs.replace_question", { name: isolated(open.state) });
    const act = change({ type: "replace_club_invite", club });
    confirmFirst(title, t("clubs.replace_warning"), t("clubs.replace"), act);
  }
  const actions = [button(t("clubs.remove"), remove), button(t("clubs.hand_over"), handOver)];
  return card(
    t("clubs.members"),
    others.length > 0 && [
      field(t("clubs.member"), choice),
      h("div", { class: "cluster" }, actions),
    ],
    h("div", { class: "cluster" }, button(t("clubs.replace"), replace)),
  );
}

/** @param {OpenClub} open @param {boolean} owns */
function leavingCard({ state }, owns) {
  const { club, members } = state;
  const name = isolated(state);
  /** @param {(LeaveClub | DeleteClub)["type"]} type */
  const go = (type) => async () => {
    await connection.askAsPlayer({ type, club }, "done");
    redirect(address("clubs"));
  };
  const warning = owns ? t("clubs.leave_owner_warning") : t("clubs.leave_warning");
  const leave = () =>
    confirmFirst(t("clubs.leave_question", { name }), warning, t("clubs.leave"), go("leave_club"));
  const end = () =>
    confirmFirst(
      t("clubs.delete_question", { name }),
      t("clubs.delete_warning"),
      t("clubs.delete"),
      go("delete_club"),
    );
  const owner = members.find((it) => it.player === state.owner);
  return card(
    t("clubs.club"),
    owner && !owns && h("p", {}, t("clubs.owned_by", { name: isolated(owner) })),
    h(
      "div",
      { class: "cluster" },
      members.length > 1 && button(t("clubs.leave"), leave),
      owns ? button(t("clubs.delete"), end, "danger") : reportButton("club", club),
    ),
  );
}
