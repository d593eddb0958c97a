/** @import { Visit } from "../lib/navigation.js" */
import { Clock } from "../game/clock.js";
import { about, Frame } from "../game/frame.js";
import { sound } from "../game/sound.js";
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { fill, h, setText } from "../ui/dom.js";
import { face } from "../ui/face.js";
import { confetti } from "../ui/motion.js";
import { playLink } from "../ui/states.js";
import { linkButton } from "../ui/widgets.js";
import { adviceCard } from "./advice-card.js";
import { FirstBoard } from "./first-board.js";
import { tip } from "./tip.js";
import { endWelcome } from "./welcome.js";

/** A guided first board. It needs no server. @param {Visit} visit */
export default function guide({ root, signal }) {
  const [frame, clock, task] = [new Frame(signal), new Clock(), h("span")];
  frame.outcome.after(tip(task));
  const skip = h("a", { href: address("play") }, t("coach.guide.skip"));
  fill(frame.lead, about(t("coach.guide.title"), skip));
  fill(frame.hud.middle, face());
  fill(root, frame.element);
  frame.element.classList.add("guided");
  frame.stage.played = true;
  frame.status = "playing";

  const lesson = new FirstBoard(frame.board, (text) => {
    const begun = frame.board.characters.some((it) => it !== "#");
    clock.set(clock.ms, begun && lesson.playable);
    frame.hud.show(lesson.minesLeft, clock);
    frame.say(text);
    if (lesson.playable) setText(task, text);
    else finish(text);
  });
  frame.mover = lesson;
  lesson.prompt();

  /** @param {string} text */
  function finish(text) {
    endWelcome();
    const onward = playLink();
    const more = linkButton(t("coach.guide.patterns"), address("learn"));
    fill(frame.outcome, adviceCard(text, [onward, more], "won"));
    frame.status = "won";
    confetti(frame.console, signal);
    sound("won");
    onward.focus();
  }
}
