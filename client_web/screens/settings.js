/** @import { Visit } from "../app/router.js" */
import { applyTheme, LONG_PRESS_MS, longPressMs, settings, THEMES } from "../app/settings.js";
import { Board } from "../board/board.js";
import { bestMs } from "../game/bests.js";
import { isRanked, LEVEL_NAMES } from "../game/levels.js";
import { sound } from "../game/sound.js";
import { connection } from "../net/connection.js";
import { fill, h } from "../ui/dom.js";
import { messageOf, seconds } from "../ui/format.js";
import { notify } from "../ui/notices.js";
import { card, field, figures, page, segmented, toggle } from "../ui/widgets.js";

/** @param {Visit} visit */
export default function you({ root, signal }) {
  const cards = [nameCard(signal), bestsCard(), lookCard(), controlsCard()];
  fill(root, page("You", "No sign-up: this browser remembers who you are.", cards));
}

/** @param {AbortSignal} signal */
function nameCard(signal) {
  const input = h("input", { autocomplete: "nickname", dir: "auto", required: true });
  const problem = h("p", { class: "problem", role: "alert" });
  // As the default value, it does not overwrite what is being typed.
  const showName = () => input.setAttribute("value", connection.player?.name ?? "");
  connection.on("welcome", showName, signal);
  showName();

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    problem.textContent = "";
    try {
      await connection.insist({ type: "rename", name: input.value }, "welcome", signal);
      form.reset();
      notify("Your name is saved.");
    } catch (error) {
      problem.textContent = messageOf(error);
    }
  }
  const save = h("button", { class: "button primary" }, "Save");
  const form = h("form", { class: "fields", onsubmit }, field("Your name", input), save);
  return card(
    "Name",
    form,
    problem,
    h("p", { class: "note" }, "Shown in live games and rankings."),
  );
}

function bestsCard() {
  const times = Object.keys(LEVEL_NAMES)
    .filter(isRanked)
    .map((level) => {
      const ms = bestMs(level);
      return [LEVEL_NAMES[level], ms === undefined ? "–" : seconds(ms)];
    });
  return card("Best times on this device", figures(Object.fromEntries(times)));
}

function lookCard() {
  const themes = segmented("Theme", THEMES, settings.read().theme, (theme) => {
    settings.write({ theme });
    applyTheme();
  });
  const sample = new Board({ label: "A sample", picture: true, rows: ["012345678", "###F#*!x#"] });
  sample.element.classList.add("diagram");
  return card("Theme", themes, sample.element);
}

function controlsCard() {
  const sounds = toggle("Sound", settings.read().sound, (on) => {
    settings.write({ sound: on });
    sound("flag");
  });
  const delay = h("input", { type: "range", ...LONG_PRESS_MS, value: longPressMs() });
  const reading = h("span", { class: "note", "aria-hidden": "true" }, `${longPressMs()} ms`);
  delay.addEventListener("input", () => {
    settings.write({ longPressMs: delay.valueAsNumber });
    reading.textContent = `${delay.value} ms`;
  });
  return card("Sound and touch", sounds, field("Long-press delay", delay, reading));
}
