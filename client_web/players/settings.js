/** @import { Visit } from "../lib/navigation.js" */
import { Board } from "../board/board.js";
import { bestMs } from "../game/bests.js";
import { describeLevel, flagsOf, RANKED_LEVELS } from "../game/levels.js";
import { soundToggle } from "../game/sound.js";
import { importsCard } from "../imports/list.js";
import { address } from "../lib/addresses.js";
import { redirect } from "../lib/navigation.js";
import { applyTheme, LONG_PRESS_MS, longPressMs, settings, THEMES } from "../lib/settings.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { challengesCard } from "../sharing/challenges-card.js";
import { fill, h } from "../ui/dom.js";
import { seconds } from "../ui/format.js";
import { notify } from "../ui/notices.js";
import { card, field, figures, form, page, segmented, toggle } from "../ui/widgets.js";
import { controlsCard } from "./controls-card.js";
import { devicesCard } from "./devices.js";
import { followCard } from "./follow-card.js";
import { languageCard } from "./language-card.js";
import { ownDataCard } from "./own-data.js";

/** @param {Visit} visit */
export default function settingsScreen({ root, signal }) {
  let shown = connection.player?.id;
  // Nothing of the former player may stay, such as a name that was typed for them.
  connection.on(
    "welcome",
    ({ player }) => {
      shown ??= player.id;
      if (shown !== player.id) redirect(location.href);
    },
    signal,
  );
  const cards = [
    nameCard(signal),
    bestsCard(),
    challengesCard(signal),
    importsCard(),
    languageCard(),
    lookCard(),
    playCard(),
    controlsCard(),
    followCard(signal),
    devicesCard(signal),
    ownDataCard(signal),
  ];
  fill(root, page(t("app.settings"), t("players.lead"), cards));
}

/** @param {AbortSignal} signal */
function nameCard(signal) {
  const input = h("input", { autocomplete: "nickname", dir: "auto" });
  const ownPage = h("a", { href: address("settings") }, t("players.own_page"));
  function showPlayer() {
    // As the default value, it does not overwrite what is being typed.
    input.setAttribute("value", connection.player?.name ?? "");
    if (connection.player) ownPage.href = address("player", { player: connection.player.id });
  }
  connection.on("welcome", showPlayer, signal);
  showPlayer();

  const save = h("button", { class: "button primary" }, t("players.save"));
  const renaming = form(
    async () => {
      await connection.askAsPlayer({ type: "rename", name: input.value }, "welcome");
      renaming.reset();
      notify(t("players.name_saved"));
    },
    h("div", { class: "fields" }, field(t("players.your_name"), input), save),
  );
  return card(t("players.name"), renaming, h("p", {}, ownPage));
}

function bestsCard() {
  /** @param {import("../game/levels.js").Sort} sort */
  const times = (sort) =>
    RANKED_LEVELS.flatMap((level) => {
      const ms = bestMs(level, sort);
      if (ms === undefined && sort !== "classic") return [];
      return [[describeLevel({ level, ...flagsOf(sort) }), ms === undefined ? "–" : seconds(ms)]];
    });
  const all = [...times("classic"), ...times("no-guess"), ...times("hard")];
  return card(t("players.device_bests"), figures(Object.fromEntries(all)));
}

function lookCard() {
  const themes = segmented(t("players.theme"), THEMES, settings.read().theme, (theme) => {
    settings.write({ theme });
    applyTheme();
  });
  const sample = new Board({
    label: t("players.sample"),
    picture: true,
    rows: ["012345678", "###F#*!x#"],
  });
  sample.element.classList.add("diagram");
  return card(t("players.theme"), themes, sample.element);
}

function playCard() {
  const delay = h("input", { type: "range", ...LONG_PRESS_MS, value: longPressMs() });
  const reading = h(
    "span",
    { class: "note", "aria-hidden": "true" },
    t("ui.milliseconds", { ms: longPressMs() }),
  );
  delay.addEventListener("input", () => {
    settings.write({ longPressMs: delay.valueAsNumber });
    reading.textContent = t("ui.milliseconds", { ms: delay.valueAsNumber });
  });
  const { pace, pointer } = settings.read();
  return card(
    t("players.playing"),
    soundToggle(),
    toggle(t("players.show_pace"), pace, (on) => settings.write({ pace: on })),
    toggle(t("players.record_pointer"), pointer, (on) => settings.write({ pointer: on })),
    field(t("players.long_press"), delay, reading),
  );
}
