/** @import { Playback } from "../game/playback.js" */
import { onOneClock } from "../game/playback.js";
import { RecordedPointers } from "../game/recorded-pointers.js";
import { thumbnail } from "../game/thumbnail.js";
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { h, setText, stylesheet } from "../ui/dom.js";
import { isolated, percent, seconds } from "../ui/format.js";
import { playerName } from "../ui/widgets.js";
import { PlayerControls } from "./player-controls.js";

stylesheet(import.meta.resolve("./grid.css"));

/**
 * Several replays against one clock. `refusal` says why some are missing.
 * @param {string[]} games @param {AbortSignal} signal
 */
export async function replayGrid(games, signal) {
  const asked = await Promise.allSettled(
    games.map((game) => connection.askWithRetry({ type: "replay", game }, "replay", signal)),
  );
  const playbacks = onOneClock(asked.flatMap((it) => (it.status === "fulfilled" ? it.value : [])));
  const refusal = asked.find((it) => it.status === "rejected")?.reason;
  if (!playbacks.length) throw refusal;
  signal.throwIfAborted();

  const [tiles, clock] = [playbacks.map((it) => tile(it, signal)), h("b", { role: "timer" })];
  function draw() {
    setText(clock, seconds(controls.ms));
    for (const { update } of tiles) update(controls.ms);
  }
  const controls = new PlayerControls(playbacks, draw, signal);
  const { buttons, scrubber, speeds } = controls;
  controls.begin();
  const parts = [
    h("div", { class: "card deck" }, buttons, clock, scrubber, speeds),
    h("ul", { class: "tiles replay-grid" }, ...tiles.map(({ element }) => element)),
    ...playbacks.filter((it) => it.timeMs !== it.replay.time_ms).map(otherClock),
  ];
  return { parts, refusal };
}

/** @param {Playback} playback */
function otherClock({ player, replay, timeMs }) {
  const [name, own, counted] = [isolated(player), seconds(replay.time_ms), seconds(timeMs)];
  const text =
    timeMs < replay.time_ms
      ? t("replays.counted_from_opening", { name, own, counted })
      : t("replays.counted_with_pauses", { name, own, counted });
  return h("p", { class: "note" }, text);
}

/** @param {Playback} playback @param {AbortSignal} signal */
function tile(playback, signal) {
  const { game, status } = playback.replay;
  const { board, element: picture } = thumbnail(t("game.the_board"));
  const [detail, bar] = [h("span", { class: "note" }), h("progress", { "aria-hidden": "true" })];
  const parts = [picture, playerName(playback.player), detail, bar];
  const element = h("li", {}, h("a", { class: "card", href: address("replay", { game }) }, parts));
  let drawn = -1;
  let wasOver = false;
  const pointers = new RecordedPointers(playback.replay, board, signal);
  /** @param {number} ms */
  function update(ms) {
    pointers.draw(playback.ownClock(ms));
    // A racer who was stopped, or who left, made their last move before their game ended.
    const over = playback.atEnd && ms >= playback.timeMs;
    if (drawn === playback.played && over === wasOver) return;
    [drawn, wasOver] = [playback.played, over];
    playback.draw(board);
    [bar.value, element.dataset.ended] = [playback.progress, over ? status : ""];
    const ending =
      status === "won"
        ? t("game.cleared_in", { seconds: seconds(playback.timeMs) })
        : t("replays.lost_after", { seconds: seconds(playback.timeMs) });
    setText(detail, over ? ending : percent(bar.value));
  }
  return { element, update };
}
