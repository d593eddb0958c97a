/** @import { Visit } from "../app/router.js" */
/** @import { RankedLevel, Size } from "../game/levels.js" */
/** @import { NewGame } from "../protocol.js" */
import { Stored } from "../app/storage.js";
import { onKeys } from "../board/keyboard.js";
import { bestMs } from "../game/bests.js";
import { isDealable, isRanked, LEVEL_NAMES, LEVELS } from "../game/levels.js";
import { GamePanel } from "../game/panel.js";
import { GameSession } from "../game/session.js";
import { fill, h, setText } from "../ui/dom.js";
import { seconds } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { notify } from "../ui/notices.js";
import { segmented } from "../ui/widgets.js";
import { askForSize } from "./custom-board.js";

/** @typedef {Size & {level: NewGame["level"]}} Choice */

/** After this long, a visitor gets a new board instead of the end of their last game. */
const RESULT_KEPT_MS = 30 * 60_000;

const current = new Stored("game", { id: "", endedAt: 0, level: "intermediate" });
const custom = new Stored("custom", { width: 24, height: 20, mines: 90 });

/** @param {Visit} visit */
export default function play({ root, signal }) {
  let choice = storedChoice();
  let game = new AbortController();
  signal.addEventListener("abort", () => game.abort());

  const picker = levelPicker(choice.level, (level) => {
    if (level === "custom") askForSize(custom.read(), chooseCustom);
    else start({ level, ...LEVELS[level] });
    return false;
  });
  const again = h(
    "button",
    { class: "button again", "aria-keyshortcuts": "F2", onclick: () => start(choice) },
    icon("again"),
    h("span", {}, "New game"),
  );
  const panel = new GamePanel(signal, { lead: picker.element, middle: again, aside: reminder() });
  fill(root, h("h1", { class: "unseen" }, "Play Minesweeper"), panel.element);
  onKeys({ F2: () => start(choice) }, signal);

  /** @param {Size} size */
  function chooseCustom(size) {
    custom.write(size);
    start({ level: "custom", ...size });
  }

  /** @param {Choice} chosen */
  function start(chosen) {
    choice = chosen;
    const { level, ...size } = chosen;
    current.write({ id: "", endedAt: 0, level });
    picker.select(level);
    /** @type {NewGame} */
    const request = { type: "new_game", level, ...(level === "custom" && size) };
    const session = mount((leave) => GameSession.start(request, leave, size));
    session.changed.on(({ cells }) => !cells && current.write({ id: session.id }), game.signal);
  }

  /** @param {string} id */
  function resume(id) {
    const session = mount((leave) => GameSession.watch(id, leave));
    session.failed.on(() => {
      notify("Your last game is no longer on the server, so here is a new one.");
      start(choice);
    }, game.signal);
  }

  /** @param {(leave: AbortSignal) => GameSession} open */
  function mount(open) {
    game.abort();
    game = new AbortController();
    const session = open(game.signal);
    panel.show(session);
    session.changed.on(({ ended }) => {
      // The browser has become another player, whose game this is not.
      if (session.state && !session.seated) return start(choice);
      if (ended && current.read().id === session.id) current.write({ endedAt: Date.now() });
      if (session.ended) picker.showBests();
    }, game.signal);
    return session;
  }

  const { id, endedAt } = current.read();
  if (id && (!endedAt || Date.now() - endedAt < RESULT_KEPT_MS)) resume(id);
  else start(choice);
}

/** @returns {Choice} */
function storedChoice() {
  const { level } = current.read();
  if (level === "custom" && isDealable(custom.read())) return { level, ...custom.read() };
  const ranked = isRanked(level) ? level : "intermediate";
  return { level: ranked, ...LEVELS[ranked] };
}

/** @param {string} chosen @param {(level: Choice["level"]) => unknown} choose */
function levelPicker(chosen, choose) {
  const bests = { beginner: h("em"), intermediate: h("em"), expert: h("em") };
  /** @param {string} name @param {string} detail @param {HTMLElement} [best] */
  const option = (name, detail, best) => [
    h("span", {}, name),
    h("small", { "aria-hidden": "true" }, detail),
    best,
  ];
  /** @param {RankedLevel} level */
  const ranked = (level) => {
    const { width, height, mines } = LEVELS[level];
    return option(LEVEL_NAMES[level], `${width} × ${height} · ${mines} mines`, bests[level]);
  };
  const options = {
    beginner: ranked("beginner"),
    intermediate: ranked("intermediate"),
    expert: ranked("expert"),
    custom: option("Custom", "Up to 100 × 100"),
  };
  const element = segmented("Level", options, chosen, choose);
  element.classList.add("levels");

  function showBests() {
    for (const level of Object.keys(bests).filter(isRanked)) {
      const ms = bestMs(level);
      setText(bests[level], ms === undefined ? "" : `Best ${seconds(ms)}`);
    }
  }
  showBests();
  return { element, select: element.select, showBests };
}

function reminder() {
  const gestures = [
    ["Click", "reveals"],
    ["Right-click", "flags"],
    ["Click a number", "chords"],
    ["F2", "starts again"],
  ];
  const lines = gestures.map(([gesture, effect]) => h("li", {}, h("b", {}, gesture), ` ${effect}`));
  const more = h("li", {}, h("a", { href: "#/learn" }, "How to play"));
  return h("ul", { class: "reminder" }, lines, more);
}
