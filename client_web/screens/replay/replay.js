/** @import { Visit } from "../../app/router.js" */
/** @import { Replay } from "../../protocol.js" */
import { about, Frame } from "../../game/frame.js";
import { describeKind } from "../../game/levels.js";
import { resultCard } from "../../game/result.js";
import { Tape } from "../../game/tape.js";
import { connection } from "../../net/connection.js";
import { fill, h, stylesheet } from "../../ui/dom.js";
import { date } from "../../ui/format.js";
import { copy, download, linkTo } from "../../ui/share.js";
import { button, linkButton, playerLink, tool } from "../../ui/widgets.js";
import { showReview } from "./review.js";
import { Transport } from "./transport.js";

await stylesheet(import.meta.resolve("./replay.css"));

/** An ended game, move by move, with the coach's review. @param {Visit} visit */
export default async function replayScreen({ root, params: { game }, signal }) {
  const replay = await connection.insist({ type: "replay", game }, "replay", signal);
  if (signal.aborted) return;
  const tape = new Tape(replay);
  // Before the frame, so that Space is the transport's and not the board's.
  const transport = new Transport([tape], draw, signal);
  const frame = new Frame(signal);
  const timeline = h("div", { class: "timeline" }, transport.scrubber);

  let drawn = -1;
  let minesLeft = 0;
  function draw() {
    if (drawn !== tape.played) {
      [drawn, minesLeft] = [tape.played, tape.minesLeft];
      frame.board.mark("review", []);
      tape.draw(frame.board);
    }
    frame.hud.show(minesLeft, { ms: transport.ms, running: false });
  }

  const names = replay.players.map((player) => playerLink(player.id, player));
  const detail = h(
    "p",
    {},
    describeKind(replay),
    h("span", { class: "roomy" }, `, ${date(replay.ended_at)}`),
  );
  const race = linkButton("Race this time", `/retry/${game}?ghost`, "primary");
  const again = replay.status === "won" ? race : linkButton("Retry", `/retry/${game}`, "primary");
  const result = resultCard(replay, false, h("div", { class: "cluster" }, again, exports(replay)));
  frame.element.classList.add("long", "spectating", "replaying");
  frame.board.element.ariaReadOnly = "true";
  frame.status = "ready";
  frame.addTools(tool("link", "Copy link", () => copy("Link", linkTo(`/replay/${game}`))));
  fill(frame.lead, about(names, detail), transport.speeds);
  fill(frame.hud.middle, transport.buttons);
  fill(frame.foot, timeline);
  fill(frame.outcome, result);
  fill(root, frame.element);
  transport.begin();
  frame.focus();
  showReview(game, frame, transport, timeline, signal);
}

/** @param {Replay} replay */
function exports({ game, mbf, layout }) {
  const bytes = Uint8Array.from(atob(mbf), (it) => it.charCodeAt(0));
  return [
    button("Save MBF", () => download(`livemines-${game}.mbf`, bytes)),
    button("Copy text", () => copy("Board", layout.join("\n"))),
  ];
}
