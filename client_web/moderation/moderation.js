/** @import { Visit } from "../lib/navigation.js" */
/** @import { Case, Moderate } from "../protocol.js" */
import { describeLevel } from "../game/levels.js";
import { AbortSequence } from "../lib/abort-sequence.js";
import { address } from "../lib/addresses.js";
import { phrase, t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { confirmFirst } from "../ui/confirm.js";
import { fill, h, stylesheet } from "../ui/dom.js";
import { isolated, secondsWithUnit } from "../ui/format.js";
import { loader } from "../ui/loader.js";
import { notify } from "../ui/notices.js";
import { loading } from "../ui/states.js";
import { badge, button, page, playerLink, playerName, segmented, toggle } from "../ui/widgets.js";
import { auditList } from "./audit.js";
import { evidence } from "./evidence.js";

stylesheet(import.meta.resolve("../replays/grid.css"));
stylesheet(import.meta.resolve("./moderation.css"));

const VIEWS = {
  reports: t("moderation.reports"),
  suspicious: t("moderation.suspicious"),
  audit: t("moderation.audit"),
};
const [DAY_HOURS, WEEK_HOURS] = [24, 168];

/** @typedef {(action: Omit<Moderate, "type">) => Promise<void>} Act */

/** @param {Visit} visit */
export default async function moderation({ root, query, signal }) {
  await connection.askWithRetry({ type: "audit" }, "audit", signal); // Refuses anyone else.
  const views = /** @type {(keyof typeof VIEWS)[]} */ (Object.keys(VIEWS));
  let view = views.find((it) => it === query.get("view")) ?? "reports";
  const content = h("div", { class: "stack" });
  const load = loader(content, signal);

  /** @type {Act} */
  async function act(action) {
    await connection.ask({ type: "moderate", ...action }, "done").catch((error) => {
      show(); // It may have been done all the same, or the player may be gone.
      throw error;
    });
    notify(t("moderation.done"));
    if (action.action !== "refund") await show();
  }
  const show = () =>
    load(async (shown) => {
      if (view === "audit") {
        const audit = await connection.askWithRetry({ type: "audit" }, "audit", shown);
        return [auditList(audit, (player) => act({ action: "unban", player }))];
      }
      const asked = connection.askWithRetry({ type: "cases", source: view }, "cases", shown);
      const { cases } = await asked;
      return cases.length
        ? caseList(cases, act, shown)
        : [h("p", { class: "card" }, t("moderation.nothing"))];
    });
  /** @param {keyof typeof VIEWS} chosen */
  function choose(chosen) {
    view = chosen;
    history.replaceState(null, "", address("moderation", { view }));
    fill(content, loading());
    show();
  }
  const tabs = segmented(t("moderation.title"), VIEWS, view, choose);
  fill(root, page(t("moderation.title"), t("moderation.lead"), tabs, content));
  choose(view);
}

/** One case is open at a time, so that one replay plays. @param {Case[]} cases @param {Act} act @param {AbortSignal} signal */
function caseList(cases, act, signal) {
  const opened = new AbortSequence(signal);
  return cases.map((each, index) => {
    const { player, reports, win, banned, club, reported_name } = each;
    const summary = h(
      "summary",
      {},
      club && [badge(t("clubs.club")), h("bdi", {}, reported_name)],
      playerName(player),
      win && h("span", {}, describeLevel({ level: win.level, no_guess: false })),
      win && h("span", {}, secondsWithUnit(win.time_ms)),
      reports > 0 && badge(t("moderation.reported", { count: reports }), "accent"),
      banned && badge(t("app.banned")),
    );
    const replay = win && h("div", { class: "evidence" });
    const body = h(
      "div",
      { class: "case", "data-key": `${player.id} ${win?.game ?? club}` },
      replay,
      verdict(each, act),
    );
    const details = h("details", { class: "card", name: "case", open: index === 0 }, summary, body);
    details.addEventListener("toggle", () => {
      if (!details.open) return;
      const open = opened.next();
      if (win && replay) loader(replay, open)((it) => evidence(win.game, it));
    });
    return details;
  });
}

/** The reasons, and what can be done. @param {Case} shown @param {Act} act */
function verdict({ player, win, reported_name, club }, act) {
  let closeAddress = false;
  const name = isolated(player);
  const about = { player: player.id, game: win?.game, club };
  /** @param {string} label @param {string} question @param {string} warning @param {Moderate["action"]} action */
  const press = (label, question, warning, action) =>
    button(label, () => confirmFirst(question, warning, label, () => act({ action, ...about })));
  /** @param {string} label @param {string} question @param {number} [hours] */
  function ban(label, question, hours) {
    function ask() {
      const terms = { hours, address_hours: closeAddress ? DAY_HOURS : undefined };
      const warning = closeAddress
        ? t("moderation.ban_address_warning")
        : t("moderation.ban_warning");
      confirmFirst(question, warning, label, () =>
        act({ action: "ban", player: player.id, ...terms }),
      );
    }
    return button(label, ask, "danger");
  }
  const whose = club ? t("moderation.about_club") : t("moderation.about_name");
  const signs = win?.signs.map((it) => h("li", {}, phrase(it.text_phrase, it.text)));
  return h(
    "div",
    { class: "stack" },
    reported_name &&
      reported_name !== player.name &&
      h("p", {}, t("moderation.reported_as", { name: isolated({ name: reported_name }) })),
    signs?.length
      ? h("ul", { class: "signs" }, signs)
      : h("p", {}, win ? t("moderation.no_signs") : whose),
    h(
      "p",
      { class: "cluster" },
      playerLink(player.id, player),
      win && h("a", { href: address("replay", { game: win.game }) }, t("moderation.full_replay")),
    ),
    h(
      "div",
      { class: "cluster" },
      button(t("moderation.dismiss"), () => act({ action: "dismiss", ...about })),
      club &&
        press(
          t("moderation.rename_club"),
          t("moderation.rename_club_question", { name: isolated({ name: reported_name ?? "" }) }),
          t("moderation.rename_club_warning"),
          "rename",
        ),
      !(win || club) &&
        press(
          t("moderation.rename"),
          t("moderation.rename_question", { name }),
          t("moderation.rename_warning"),
          "rename",
        ),
      win?.ranked &&
        press(
          t("moderation.remove"),
          t("moderation.remove_question", { name, time: secondsWithUnit(win.time_ms) }),
          t("moderation.remove_warning"),
          "remove",
        ),
      win &&
        press(
          t("moderation.refund"),
          t("moderation.refund_question", { name }),
          t("moderation.refund_warning"),
          "refund",
        ),
      ban(t("moderation.ban_week"), t("moderation.ban_week_question", { name }), WEEK_HOURS),
      ban(t("moderation.ban"), t("moderation.ban_question", { name })),
    ),
    toggle(t("moderation.close_address"), closeAddress, (on) => {
      closeAddress = on;
    }),
  );
}
