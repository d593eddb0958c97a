/** @import { ExportPage } from "../protocol.js" */
/** @import { Ask } from "../net/errand.js" */
import { address } from "../lib/addresses.js";
import { forgetAll } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { errand } from "../net/errand.js";
import { browserToken } from "../net/token.js";
import { confirmFirst } from "../ui/confirm.js";
import { h } from "../ui/dom.js";
import { download } from "../ui/download.js";
import { messageOf } from "../ui/format.js";
import { notify, setNotice } from "../ui/notices.js";
import { button, card } from "../ui/widgets.js";

/** @param {AbortSignal} signal */
export function ownDataCard(signal) {
  if (history.state?.deleted) {
    history.replaceState(null, "");
    notify(t("players.deleted"));
  }
  const links = h(
    "p",
    { class: "cluster" },
    h("a", { href: address("privacy") }, t("privacy.title")),
  );
  const moderation = h("a", { href: address("moderation") }, t("moderation.title"));
  connection.askWithRetry({ type: "account" }, "account", signal).then(
    ({ moderator }) => moderator && links.append(moderation),
    () => {},
  );
  const note = t("players.download_note");
  return card(
    t("players.your_data"),
    ownDataActions(signal),
    h("p", { class: "note" }, note),
    links,
  );
}

/** These work for a banned player too. @param {AbortSignal} signal */
export function ownDataActions(signal) {
  return h(
    "div",
    { class: "cluster" },
    button(t("players.download"), () => downloadAll(signal)),
    button(t("players.delete"), confirmDeletion, "danger"),
  );
}

/** @template T @param {(ask: Ask) => Promise<T>} work */
function whileBanned(work) {
  return errand(async (ask) => {
    const token = await browserToken.find();
    if (!token) throw new Error(t("net.unreachable"));
    await ask({ type: "hello", protocol: 1, token, own_data: true }, "welcome");
    return work(ask);
  });
}

/** @param {Ask} ask */
async function exportPages(ask) {
  /** @type {ExportPage[]} */
  const pages = [];
  do pages.push(await ask({ type: "export", after: pages.at(-1)?.next }, "export"));
  while (pages.at(-1)?.next);
  return pages;
}

/** @param {AbortSignal} signal */
async function downloadAll(signal) {
  setNotice("export", t("players.gathering"));
  try {
    const pages = await (connection.banned
      ? whileBanned(exportPages)
      : exportPages((request, answer) => connection.askWithRetry(request, answer, signal)));
    const { type, ref, next, ...first } = pages[0];
    const history = pages.flatMap((page) => page.history);
    const games = pages.flatMap((page) => page.games);
    const pointers = pages.flatMap((page) => page.pointers);
    download("livemines-data.json", JSON.stringify({ ...first, history, games, pointers }));
  } catch (error) {
    notify(signal.aborted ? t("players.download_stopped") : messageOf(error));
  }
  setNotice("export", "");
}

function confirmDeletion() {
  const warning = t("players.delete_warning");
  confirmFirst(t("players.delete_title"), warning, t("players.delete_confirm"), deletePlayer);
}

/** @param {AbortSignal} signal */
async function deletePlayer(signal) {
  const player = connection.player?.id;
  try {
    if (connection.banned) await whileBanned((ask) => ask({ type: "delete_player" }, "done"));
    else await connection.askAsPlayer({ type: "delete_player" }, "done", signal);
  } catch (error) {
    // After a lost answer, success looks like a failure: there is nobody left to delete.
    if (!player || connection.banned || (await exists(player))) throw error;
  }
  await browserToken.clearVoidCookie();
  forgetAll();
  history.replaceState({ deleted: true }, ""); // It outlasts the reload, and no link can forge it.
  location.reload();
}

/** @param {string} player */
function exists(player) {
  const { signal } = new AbortController();
  return connection.askWithRetry({ type: "profile", player }, "profile", signal).then(
    () => true,
    (error) => error.code !== "not_found",
  );
}
