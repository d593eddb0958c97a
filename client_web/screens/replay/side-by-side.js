/** @import { Visit } from "../../app/router.js" */
import { Tape } from "../../game/tape.js";
import { thumbnail } from "../../game/thumbnail.js";
import { connection } from "../../net/connection.js";
import { fill, h, setText, stylesheet } from "../../ui/dom.js";
import { percent, seconds } from "../../ui/format.js";
import { page, playerName } from "../../ui/widgets.js";
import { Transport } from "./transport.js";

await stylesheet(import.meta.resolve("./replay.css"));

const MOST_GAMES = 12;

/** Several replays against one clock. @param {Visit} visit */
export default async function sideBySide({ root, params, signal }) {
  const games = decodeURIComponent(params.games).split(",").slice(0, MOST_GAMES);
  const asked = await Promise.allSettled(
    games.map((game) => connection.insist({ type: "replay", game }, "replay", signal)),
  );
  const tapes = asked.flatMap((it) => (it.status === "fulfilled" ? new Tape(it.value) : []));
  const refusal = asked.find((it) => it.status === "rejected")?.reason;
  if (!tapes.length) throw refusal;
  if (signal.aborted) return;

  const [tiles, clock] = [tapes.map(tile), h("b", { role: "timer" })];
  function draw() {
    setText(clock, seconds(transport.ms));
    for (const { update } of tiles) update();
  }
  const transport = new Transport(tapes, draw, signal);
  const { buttons, scrubber, speeds } = transport;
  fill(
    root,
    page(
      "Side by side",
      refusal ? `Not every game is here. ${refusal.message}` : "Pick a board for its review.",
      h("div", { class: "card deck" }, buttons, clock, scrubber, speeds),
      h(
        "ul",
        { class: "tiles reels" },
        tiles.map(({ element }) => element),
      ),
    ),
  );
  transport.begin();
}

/** @param {Tape} tape */
function tile(tape) {
  const { game, players, status, time_ms } = tape.replay;
  const { board, element: picture } = thumbnail("The board");
  const [detail, bar] = [h("span", { class: "note" }), h("progress", { "aria-hidden": "true" })];
  const parts = [picture, playerName(players[0]), detail, bar];
  const element = h("li", {}, h("a", { class: "card", href: `#/replay/${game}` }, parts));
  let drawn = -1;
  function update() {
    if (drawn === tape.played) return;
    drawn = tape.played;
    tape.draw(board);
    [bar.value, element.dataset.ended] = [tape.progress, tape.atEnd ? status : ""];
    const ending = `${status === "won" ? "Cleared in" : "Lost after"} ${seconds(time_ms)} s`;
    setText(detail, tape.atEnd ? ending : percent(bar.value));
  }
  return { element, update };
}
