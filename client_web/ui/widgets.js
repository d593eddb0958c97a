/** @import { Child } from "./dom.js" */
/** @import { Named } from "./looks.js" */
/** @import { IconName } from "./icons.js" */
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { h } from "./dom.js";
import { shownName } from "./format.js";
import { icon } from "./icons.js";
import { notify } from "./notices.js";
import { playerFace } from "./portrait.js";
import { oneAtATime } from "./presses.js";

/** The frame of a screen that is read and scrolled. @param {Child} title @param {Child} lead @param {Child[]} content */
export function page(title, lead, ...content) {
  const header = h("header", {}, h("h1", {}, title), h("p", {}, lead));
  return h("div", { class: "page" }, header, ...content);
}

/** @param {string} title @param {Child[]} content */
export function card(title, ...content) {
  return h("section", { class: "card" }, h("h2", {}, title), ...content);
}

/**
 * One choice among a few. If `choose` returns false, the choice does not show until `select`.
 * @template {string} K
 * @param {string} label @param {Record<K, Child>} options @param {string} chosen
 * @param {(key: K) => unknown} choose
 */
export function segmented(label, options, chosen, choose) {
  const keys = /** @type {K[]} */ (Object.keys(options));
  const buttons = keys.map((key) => {
    const onclick = () => choose(key) !== false && select(key);
    return h("button", { type: "button", value: key, onclick }, options[key]);
  });
  /** @param {string} key */
  function select(key) {
    for (const button of buttons) button.ariaPressed = String(button.value === key);
  }
  select(chosen);
  const group = h("div", { class: "segmented", role: "group", "aria-label": label }, buttons);
  return Object.assign(group, { select });
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} change */
export function toggle(label, checked, change) {
  const input = h("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("change", () => change(input.checked));
  return h("label", { class: "toggle" }, input, label);
}

/** @param {string} label @param {Child[]} controls */
export function field(label, ...controls) {
  return h("label", { class: "field" }, h("span", {}, label), ...controls);
}

/**
 * If `press` returns a promise, the button waits for it, and says why if it fails.
 * @param {string} label @param {() => unknown} press @param {"" | "primary" | "quiet" | "danger"} [tone]
 */
export function button(label, press, tone = "") {
  const onclick = oneAtATime(press);
  return h("button", { type: "button", class: `button ${tone}`, onclick }, label);
}

/** A link that looks like a button. @param {string} label @param {string} href @param {"" | "primary"} [tone] */
export function linkButton(label, href, tone = "") {
  return h("a", { class: `button ${tone}`, href }, label);
}

/**
 * A form that shows when its `submit` is slow and why it failed, and cannot be sent twice at once.
 * @param {() => unknown} submit @param {Child[]} content
 */
export function form(submit, ...content) {
  const problem = h("p", { class: "problem", role: "alert" });
  const progress = h("p", { class: "note", role: "status" });
  async function send() {
    problem.textContent = "";
    await submit();
  }
  const onsubmit = oneAtATime(send, {
    waiting(text) {
      progress.textContent = text;
      if (text) problem.before(progress);
      else progress.remove();
    },
    failed(text) {
      if (!problem.isConnected) return notify(text);
      problem.replaceChildren(text);
      // On a phone the button is often the last thing in view.
      problem.scrollIntoView({ block: "nearest" });
    },
  });
  return h("form", { class: "stack", novalidate: true, onsubmit }, ...content, problem);
}

/** A button with an icon, which a narrow toolbar puts above the label. @param {IconName} name @param {string} label @param {() => unknown} press */
export function tool(name, label, press) {
  const onclick = oneAtATime(press);
  const attributes = { type: "button", class: "button tool", title: label, onclick };
  return h("button", attributes, icon(name), h("span", {}, label));
}

/**
 * @template T
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: T) => Child} cell
 * @property {string} [class] Any of `number`, `grow` and `roomy` (hidden on a phone).
 */

/**
 * @template T
 * @param {string} label @param {Column<T>[]} columns @param {T[]} rows
 * @param {(row: T) => boolean} [isOwn] Picks the rows to highlight.
 */
export function table(label, columns, rows, isOwn) {
  const titles = columns.map((it) => h("th", { scope: "col", class: it.class }, it.title));
  const lines = rows.map((row) => {
    const cells = columns.map((it) => h("td", { class: it.class }, it.cell(row)));
    return h("tr", { class: isOwn?.(row) && "own" }, cells);
  });
  const parts = [h("thead", {}, h("tr", {}, titles)), h("tbody", {}, lines)];
  return h("table", { class: "table", "aria-label": label }, parts);
}

/** Turns the pages of a long table. @param {{offset: number, total: number, size: number}} place @param {(offset: number) => void} turn */
export function pager({ offset, total, size }, turn) {
  const end = Math.min(total, offset + size);
  /** @param {string} label @param {number} to */
  function step(label, to) {
    const control = button(label, () => turn(to));
    control.toggleAttribute("data-repeats");
    return control;
  }
  return h(
    "div",
    { class: "cluster" },
    offset > 0 && step(t("ui.previous"), Math.max(0, offset - size)),
    end < total && step(t("ui.next"), end),
    h(
      "span",
      { class: "note" },
      t("ui.page_range", { first: Math.min(offset + 1, end), last: end, total }),
    ),
  );
}

/** Named figures in a row. Those without a value are left out. @param {Record<string, Child>} values */
export function figures(values) {
  const known = Object.entries(values).filter(([, value]) => value !== undefined);
  const pairs = known.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value)));
  return h("dl", { class: "figures" }, pairs);
}

/** A name, isolated so that its script cannot reorder the text around it. With an id it has a face. @param {Named} player */
export function playerName(player) {
  const name = h("bdi", {}, shownName(player));
  const face = (player.id ?? player.player) && playerFace(player);
  return h("span", { class: "name" }, face, name, player.bot && badge(t("ui.bot")));
}

/** A name that leads to the player's page. @param {string} id @param {Named} player */
export function playerLink(id, player) {
  return h("a", { class: "player", href: address("player", { player: id }) }, playerName(player));
}

/** @param {string} text @param {"" | "accent" | "good"} [tone] */
export function badge(text, tone = "") {
  return h("span", { class: `badge ${tone}` }, text);
}

/** A rank, highlighted for the first three. @param {number | undefined} place */
export function placeBadge(place) {
  return h("span", { class: "place", "data-place": place }, place ?? "–");
}
