/** Preset reactions in a race: sending them, showing them, and muting them. */
/** @import { Reaction } from "../protocol.js" */
import { AbortSequence } from "../lib/abort-sequence.js";
import { Emitter } from "../lib/emitter.js";
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { h, stylesheet } from "../ui/dom.js";
import { isolated } from "../ui/format.js";
import { setNotice } from "../ui/notices.js";
import { button, toggle, tool } from "../ui/widgets.js";
import { preferences } from "./preferences.js";

stylesheet(import.meta.resolve("./reactions.css"));

const SHOWN_MS = 3500;

/** @type {Record<Reaction["reaction"], string>} */
const WORDS = {
  good_luck: t("matches.good_luck"),
  well_played: t("matches.well_played"),
  wow: t("matches.wow"),
  oops: t("matches.oops"),
  close: t("matches.close"),
  thanks: t("matches.thanks"),
};

/** @type {Emitter<void>} */
const muted = new Emitter();

/** One line at a time, so that a crowd cannot cover the board. @param {string} race @param {AbortSignal} signal */
export function showReactions(race, signal) {
  const listening = new AbortSequence(signal);
  let timer = 0;
  /** @param {Reaction} heard */
  function show({ player, reaction }) {
    setNotice("reaction", t("matches.says", { name: isolated(player), words: WORDS[reaction] }));
    clearTimeout(timer);
    timer = setTimeout(() => setNotice("reaction", ""), SHOWN_MS);
  }
  function listen() {
    const now = listening.next();
    if (!preferences.read().reactions) return;
    connection.on("reaction", (it) => it.race === race && show(it), now);
    connection.whenOnline(() => connection.send({ type: "watch_reactions", race }), now);
    now.addEventListener("abort", () => {
      connection.send({ type: "unfollow", topic: "reactions" });
      setNotice("reaction", "");
    });
  }
  muted.on(listen, signal);
  listen();
}

/** @param {string} race @param {() => void} [sent] */
export function reactionBar(race, sent) {
  const kinds = /** @type {Reaction["reaction"][]} */ (Object.keys(WORDS));
  const presets = kinds.map((reaction) =>
    button(WORDS[reaction], () => {
      sent?.();
      return connection.ask({ type: "react", race, reaction }, "done");
    }),
  );
  const mute = toggle(t("matches.mute"), !preferences.read().reactions, (on) => {
    preferences.write({ reactions: !on });
    muted.emit();
  });
  const attributes = { class: "reactions", role: "group", "aria-label": t("matches.reactions") };
  return h("div", attributes, presets, mute);
}

/** For a screen with no room for the bar. Gives a button, and what it opens. @param {string} race */
export function reactionTool(race) {
  const bar = reactionBar(race, () => bar.hidePopover());
  bar.popover = "auto";
  const opener = tool("speech", t("matches.react"), () => bar.showPopover());
  return { opener, bar };
}
