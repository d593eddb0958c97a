/** @import { Visit } from "../lib/navigation.js" */
/** @import { BoardChallenge, ChallengeRun } from "../protocol.js" */
/** @import { Column } from "../ui/widgets.js" */
import { describeSize } from "../game/levels.js";
import { address, fullAddress } from "../lib/addresses.js";
import { sleep } from "../lib/timers.js";
import { t, tNodes } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { fill, h, refill } from "../ui/dom.js";
import { percent, seconds, secondsWithUnit } from "../ui/format.js";
import { SHARE_LINK, shareLink } from "../ui/share.js";
import { badge, button, card, field, page, playerLink, table } from "../ui/widgets.js";

const POLL_MS = 4000;

/** @param {ChallengeRun} run */
const isOwn = ({ player }) => player.id === connection.player?.id;

/** @param {BoardChallenge} challenge */
export function ownRun({ challenger, attempts }) {
  return [challenger, ...attempts].find(isOwn);
}

/** @param {ChallengeRun} run */
export function hasEnded({ status }) {
  return status === "won" || status === "lost";
}

/** By the times as they are shown. @param {Pick<ChallengeRun, "status" | "time_ms">} own @param {ChallengeRun} challenger */
export function outcome(own, challenger) {
  const name = h("bdi", {}, challenger.player.name);
  const lead = Math.floor(challenger.time_ms / 10) - Math.floor(own.time_ms / 10);
  const gap = seconds(Math.abs(lead) * 10);
  if (own.status !== "won") return tNodes("sharing.they_cleared", { name });
  if (lead > 0) return tNodes("sharing.you_won", { name, seconds: gap });
  return lead
    ? tNodes("sharing.they_won", { name, seconds: gap })
    : tNodes("sharing.tie", { name });
}

/**
 * Everyone's results, kept up to date while the tab is looked at.
 * @param {BoardChallenge} challenge @param {() => Promise<BoardChallenge>} read @param {Visit} visit
 */
export async function showComparison(challenge, read, { root, signal }) {
  const { challenger } = challenge;
  const [own, results] = [ownRun(challenge), h("div", { class: "stack" })];
  const title = tNodes("sharing.challenge_of", { name: h("bdi", {}, challenger.player.name) });
  const lead = own && own !== challenger ? outcome(own, challenger) : describeSize(challenge);
  fill(root, page(title, lead, card(t("sharing.results"), results), invitation(challenge)));
  for (let latest = challenge; !signal.aborted; ) {
    refill(results, standings(latest));
    await sleep(POLL_MS);
    if (!signal.aborted && !document.hidden) latest = await read();
  }
}

/** @param {BoardChallenge} challenge */
function invitation({ challenge }) {
  const link = fullAddress("challenge", { challenge });
  const box = h("input", { readonly: true, value: link });
  box.addEventListener("focus", () => box.select());
  const share = button(SHARE_LINK, () => shareLink(link), "primary");
  return card(
    t("sharing.send_it"),
    h("div", { class: "fields" }, field(t("ui.link"), box), share),
    h("p", { class: "note" }, t("sharing.link_explained")),
  );
}

/** @param {BoardChallenge} challenge */
function standings({ challenger, attempts }) {
  const faster = attempts.filter((it) => it.status === "won" && it.time_ms < challenger.time_ms);
  const runs = [...faster, challenger, ...attempts.slice(faster.length)];
  /** @param {ChallengeRun} run */
  const replay = ({ game }) => {
    if (!game || !challenger.game) return "";
    return game === challenger.game
      ? h("a", { href: address("replay", { game }) }, t("game.replay"))
      : h("a", { href: address("replays", { games: [game, challenger.game] }) }, t("play.compare"));
  };
  /** @type {Column<ChallengeRun>[]} */
  const columns = [
    {
      title: t("sharing.player"),
      class: "grow",
      cell: (it) => playerLink(it.player.id, it.player),
    },
    { title: t("game.result"), class: "number", cell: describeRun },
    { title: t("game.replay"), cell: replay },
  ];
  const note = attempts.length ? t("sharing.one_clock") : t("sharing.unplayed");
  return [table(t("sharing.results"), columns, runs, isOwn), h("p", { class: "note" }, note)];
}

/** @param {ChallengeRun} run */
function describeRun({ status, time_ms, progress, helped }) {
  const done = percent(progress);
  let text = t("sharing.under_way", { percent: done });
  if (status === "won") text = secondsWithUnit(time_ms);
  if (status === "lost") text = t("game.lost_at", { percent: done });
  return helped ? [text, " ", badge(t("sharing.hints"))] : text;
}
