/** @import { Board, Mark } from "../board/board.js" */
/** @import { Frame } from "../game/frame.js" */
/** @import { GameSession } from "../game/session.js" */
/** @import { Hint } from "../protocol.js" */
import { wholePercent } from "../board/marks.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { fill, h, refill } from "../ui/dom.js";
import { messageOf } from "../ui/format.js";
import { notify } from "../ui/notices.js";
import { onKeys } from "../ui/shortcuts.js";
import { button, tool } from "../ui/widgets.js";
import { adviceCard } from "./advice-card.js";
import { asShown, findingMarks, hasFlag, whenTurned, wrongFlagMarks } from "./finding.js";

const WARNING = t("coach.warning");
const [NONE, WHETHER, WHERE, WHY] = [0, 1, 2, 3];

/** The Hint and Odds tools of a frame. */
export class Coach {
  #frame;
  #tools;
  #card = h("div");
  /** @type {{session: GameSession, signal: AbortSignal} | undefined} */
  #game;
  /** The hint for the position in which `#opened` cells are open. @type {Hint | undefined} */
  #hint;
  #opened = 0;
  #step = NONE;
  #odds = false;
  #asking = false;
  #warned = false;
  /** Where the flags were at the last drawing. */
  #flagsDrawn = "";

  /** @param {Frame} frame @param {AbortSignal} signal */
  constructor(frame, signal) {
    this.#frame = frame;
    const hint = () => this.#request(() => (this.#step = Math.min(WHY, this.#step + 1)));
    const odds = () => this.#request(() => (this.#odds = !this.#odds));
    this.#tools = [tool("hint", t("coach.hint"), hint), tool("odds", t("coach.odds"), odds)];
    for (const each of this.#tools) {
      each.classList.add("while-playing");
      each.hidden = true;
      each.addEventListener("click", ({ detail: byPointer }) => byPointer && frame.focus());
    }
    frame.addTools(...this.#tools);
    frame.outcome.append(this.#card);
    onKeys({ h: hint, o: odds, Escape: () => this.#dismiss() }, signal);
    whenTurned(frame, () => this.#step && this.#draw(), signal);
    this.#reset();
  }

  /** @param {GameSession} session @param {AbortSignal} signal */
  attach(session, signal) {
    this.#game = { session, signal };
    const follow = () => {
      for (const each of this.#tools) each.hidden = session.state?.rules.helped === false;
      if (!this.#hint && !this.#asking && !this.#warned) return;
      if (!session.playable) this.#reset();
      else if (session.opened !== this.#opened) this.#moveOn(session);
      else if (this.#flagsDrawn !== this.#flags())
        this.#step === WHY ? this.#draw() : this.#drawOdds();
    };
    session.changed.on(follow, signal);
    signal.addEventListener("abort", () => this.#reset());
    follow();
  }

  /** The first request in a game that could be ranked only warns. @param {() => void} change */
  #request(change) {
    const { session, signal } = this.#game ?? {};
    if (!session?.playable || !session.state || signal?.aborted || this.#tools[0].hidden) return;
    this.#opened = session.opened;
    if (!session.state.unranked && !this.#warned) {
      this.#warned = true;
      const proceed = this.#choice(t("coach.proceed"), () => this.#request(change));
      fill(this.#card, adviceCard(WARNING, [proceed, this.#choice(t("coach.decline"))]));
      return this.#frame.say(t("coach.warning.spoken"));
    }
    change();
    this.#ask();
  }

  async #ask() {
    if (!this.#game || this.#asking) return;
    if (this.#hint || !(this.#step || this.#odds)) return this.#draw();
    const [{ session, signal }, opened] = [this.#game, this.#opened];
    this.#asking = true;
    try {
      const hint = await connection.ask({ type: "hint", game: session.id ?? "" }, "hint");
      if (signal.aborted || !session.playable) return;
      this.#asking = false;
      if (opened === this.#opened) this.#hint = hint;
      this.#ask();
    } catch (error) {
      if (signal.aborted || !session.playable) return;
      this.#reset();
      notify(messageOf(error));
    }
  }

  /** @param {GameSession} session */
  #moveOn(session) {
    [this.#opened, this.#hint] = [session.opened, undefined];
    this.#dismiss();
    this.#ask();
  }

  #dismiss() {
    [this.#step, this.#warned] = [NONE, false];
    this.#draw();
  }

  #reset() {
    [this.#hint, this.#odds, this.#asking] = [undefined, false, false];
    this.#dismiss();
  }

  #draw() {
    const [hint, step, frame] = [this.#hint, this.#step, this.#frame];
    this.#drawOdds();
    const marks = hint ? hintMarks(hint, step, frame.board) : [];
    frame.board.mark("hint", marks);
    const text = hint && hintText(hint, step, frame.board);
    const further = () => this.#request(() => this.#step++);
    const next =
      step < WHY &&
      this.#choice(step < WHERE ? t("coach.show_where") : t("coach.show_why"), further);
    const held = this.#card.contains(document.activeElement);
    refill(this.#card, text && adviceCard(text, [next, this.#choice(t("coach.close"))]));
    // The focus stays in the card while there is one, so that a second Enter is not a move.
    if (held && !this.#card.querySelector("button:focus")) {
      (this.#card.querySelector("button") ?? frame).focus();
    }
    if (this.#game?.session.playable) frame.spotlight(marks);
    frame.say(text ?? "");
  }

  #flags() {
    return this.#frame.board.characters.map((it) => Number(it === "F")).join("");
  }

  #drawOdds() {
    this.#flagsDrawn = this.#flags();
    const { board } = this.#frame;
    this.#tools[1].ariaPressed = String(this.#odds);
    board.mark("odds", this.#odds && this.#hint ? oddsMarks(this.#hint, board) : []);
  }

  /** @param {string} label */
  #choice(label, act = () => this.#dismiss()) {
    const choice = button(label, act);
    choice.addEventListener("click", ({ detail: byPointer }) => byPointer && this.#frame.focus());
    return choice;
  }
}

/** Read from the board, since flags come and go while a hint is shown. @param {Hint} hint @param {Board} board */
function wrongFlags({ safe, reason }, board) {
  // Before the deal every cell is safe, and there is no reason.
  return reason ? safe.filter(([x, y]) => hasFlag(board, x, y)) : [];
}

/** @param {Hint} hint @param {number} step @param {Board} board */
function hintText(hint, step, board) {
  if (step === NONE) return "";
  if (step === WHY) {
    const { text, text_phrase } = hint.reason ?? hint;
    const reason = asShown(text_phrase, text, board);
    const count = wrongFlags(hint, board).length;
    return count ? t("coach.wrong_flags", { reason, count }) : reason;
  }
  if (step === WHERE && hint.where) return asShown(hint.where_phrase, hint.where, board);
  return asShown(hint.verdict_phrase, hint.verdict, board);
}

/** @param {Hint} hint @param {number} step @param {Board} board @returns {Mark[]} */
function hintMarks(hint, step, board) {
  if (step === WHY) {
    const marks = findingMarks(hint, board);
    const others = wrongFlags(hint, board).filter(
      ([x, y]) => !marks.some((it) => it.x === x && it.y === y),
    );
    return [...wrongFlagMarks(others), ...marks];
  }
  if (step <= WHETHER || !hint.look) return [];
  const { x, y, width, height } = hint.look;
  return Array.from({ length: width * height }, (_, at) => ({
    x: x + (at % width),
    y: y + Math.floor(at / width),
    tone: "tint",
    says: t("coach.says.look"),
  }));
}

/** A flag is tinted but not covered, since it blocks a click. @param {Hint} hint @param {Board} board @returns {Mark[]} */
function oddsMarks({ probability }, board) {
  return probability.flatMap((row, y) =>
    row.flatMap((risk, x) => {
      const flagged = hasFlag(board, x, y);
      if (risk === null || (risk === 1 && flagged)) return [];
      const chance = wholePercent(risk);
      const unsure = `color-mix(in srgb, var(--mark-mine) ${chance}%, var(--mark-unsure))`;
      const color = chance ? unsure : "var(--mark-safe)";
      const label = flagged ? undefined : `${chance}`;
      return [
        { x, y, tone: "tint", color, label, says: t("coach.says.risk", { percent: chance }) },
      ];
    }),
  );
}
