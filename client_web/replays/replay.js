/** @import { Visit } from "../lib/navigation.js" */
/** @import { Replay } from "../protocol.js" */
import { boardChallengeButton } from "../game/challenge-button.js";
import { about, Frame } from "../game/frame.js";
import { describeKind } from "../game/levels.js";
import { Playback } from "../game/playback.js";
import { RecordedPointers } from "../game/recorded-pointers.js";
import { resultCard } from "../game/result.js";
import { claimToggle } from "../imports/claims.js";
import { address, fullAddress } from "../lib/addresses.js";
import { navigate } from "../lib/navigation.js";
import { settings } from "../lib/settings.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { fetchAsPlayer } from "../net/http.js";
import { offerNextBoard } from "../play/coop.js";
import { reportButton } from "../players/report.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h, stylesheet } from "../ui/dom.js";
import { download } from "../ui/download.js";
import { date } from "../ui/format.js";
import { copy, SHARE_LINK, shareLink } from "../ui/share.js";
import { badge, button, linkButton, playerLink, playerName, toggle, tool } from "../ui/widgets.js";
import { PlayerControls } from "./player-controls.js";
import { showReview } from "./review.js";
import { TimePicture } from "./time-picture.js";

stylesheet(import.meta.resolve("./replay.css"));

/** An ended game, move by move, with the coach's review. @param {Visit} visit */
export default async function replayScreen({ root, params: { game }, query, signal }) {
  const replay = await connection.askWithRetry({ type: "replay", game }, "replay", signal);
  if (signal.aborted) return;
  const playback = new Playback(replay);
  // Before the frame, so that the controls get the Space key before the board does.
  const controls = new PlayerControls([playback], draw, signal);
  const frame = new Frame(signal);
  const timeline = h("div", { class: "timeline" }, controls.scrubber);

  const pointers = new RecordedPointers(replay, frame.board, signal);
  const picture = new TimePicture(frame.board);

  let drawn = -1;
  let minesLeft = 0;
  function draw() {
    if (drawn !== playback.played) {
      [drawn, minesLeft] = [playback.played, playback.minesLeft];
      frame.board.mark("review", []);
      playback.draw(frame.board);
      picture.draw(drawn);
    }
    pointers.draw(controls.ms, settings.read().trail);
    frame.hud.show(minesLeft, { ms: controls.ms, running: false });
  }

  const { origin } = replay;
  const names = origin
    ? h("span", {}, playerName(playback.player), " ", badge(t("replays.imported")))
    : replay.players.map((player) => playerLink(player.id, player));
  const detail = h(
    "p",
    {},
    describeKind(replay),
    h("span", { class: "roomy" }, `, ${origin ? source(origin) : date(replay.ended_at)}`),
  );
  const race = linkButton(
    t("replays.race_this_time"),
    address("retry", { game, ghost: 1 }),
    "primary",
  );
  const again =
    replay.status === "won"
      ? race
      : linkButton(t("game.retry"), address("retry", { game }), "primary");
  const challenge = replay.players[0].id === connection.player?.id && boardChallengeButton(replay);
  const result = resultCard(
    replay,
    false,
    h(
      "div",
      { class: "cluster" },
      again,
      challenge,
      button(t("replays.save"), () => askHowToSave(replay)),
      report(replay),
    ),
  );
  offerNextBoard(replay, signal);
  frame.element.classList.add("long", "spectating", "replaying");
  frame.board.element.ariaReadOnly = "true";
  frame.status = "ready";
  const from = query.get("race");
  const back = () => navigate(address("race", { race: `${from}` }));
  if (from) frame.addTools(tool("race", t("replays.back_to_race"), back));
  frame.addTools(tool("link", SHARE_LINK, () => shareLink(fullAddress("replay", { game }))));
  fill(frame.lead, about(names, detail), controls.speeds);
  fill(frame.hud.middle, controls.buttons);
  fill(frame.foot, timeline);
  fill(frame.outcome, result);
  if (origin?.name_guessed)
    frame.aside.append(h("p", { class: "card note" }, t("imports.name_guessed")));
  fill(root, frame.element);
  pointers.loaded.then((found) => {
    if (!found) return;
    frame.aside.append(pathNote(pointers, draw));
    draw();
  });
  controls.begin();
  frame.focus();
  showReview(game, { frame, controls, timeline, picture }, query, signal);
  if (origin && replay.players[0].id === connection.player?.id) {
    // The list of imports has the same switch, so a failure shows no notice.
    claimToggle([game]).then(
      (claim) => frame.aside.append(h("div", { class: "card path" }, claim)),
      () => {},
    );
  }
}

/** @param {NonNullable<Replay["origin"]>} origin */
function source({ program, format }) {
  return t("replays.imported_from", { program, format });
}

/** @param {RecordedPointers} pointers @param {() => void} draw */
function pathNote(pointers, draw) {
  const trail = toggle(t("replays.trail"), settings.read().trail, (on) => {
    settings.write({ trail: on });
    draw();
  });
  const length = t("replays.path_length", { count: Math.round(pointers.lengthInCells) });
  return h("div", { class: "card cluster path" }, trail, h("span", { class: "note" }, length));
}

/** Another player's win on this site can be reported. @param {Replay} replay */
function report({ game, status, origin, players }) {
  const others = players.length === 1 && players[0].id !== connection.player?.id;
  return status === "won" && !origin && others && reportButton("result", game);
}

/** @param {string} game */
async function saveEvf(game) {
  const response = await fetchAsPlayer(`/api/games/${game}.evf`);
  download(`livemines-${game}.evf`, await response.blob());
}

/** @param {Replay} replay */
function askHowToSave({ game, mbf, layout, players }) {
  const bytes = Uint8Array.from(atob(mbf), (it) => it.charCodeAt(0));
  /** @param {string} label @param {() => unknown} save */
  const way = (label, save) =>
    button(label, () => {
      dialog.close();
      return save();
    });
  const ways = [
    players.length === 1 && way(t("replays.as_evf"), () => saveEvf(game)),
    way(t("replays.as_mbf"), () => download(`livemines-${game}.mbf`, bytes)),
    way(t("replays.as_text"), () =>
      copy(t("replays.board"), layout.join("\n"), t("replays.board_copied")),
    ),
  ];
  const dialog = openDialog(t("replays.save"), h("div", { class: "stack" }, ways));
}
