/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { notify } from "./notices.js";

/** The frame of a screen that is read and scrolled. @param {string} title @param {string} lead @param {Child[]} content */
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

/** A button whose words give way to its icon where room is short. @param {IconName} name @param {string} label @param {() => void} onclick */
export function tool(name, label, onclick) {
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

/** Named figures in a row. Those without a value are left out. @param {Record<string, Child>} values */
export function figures(values) {
  const known = Object.entries(values).filter(([, value]) => value !== undefined);
  const pairs = known.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value)));
  return h("dl", { class: "figures" }, pairs);
}

/** A player's name, isolated so that its script cannot reorder the text around it. @param {{name: string, bot?: boolean}} player */
export function playerName({ name, bot }) {
  return h("span", { class: "name" }, h("bdi", {}, name), bot && badge("bot"));
}

/** @param {string} text @param {"" | "accent" | "good"} [tone] */
export function badge(text, tone = "") {
  return h("span", { class: `badge ${tone}` }, text);
}

/** Opens a modal dialog, which removes itself when closed. @param {string} title @param {Child[]} content */
export function openDialog(title, ...content) {
  const dialog = h("dialog", { "aria-label": title }, h("h2", {}, title), ...content);
  const close = () => dialog.close();
  dialog.append(h("button", { class: "button quiet close", onclick: close }, "Close"));
  dialog.addEventListener("close", () => dialog.remove());
  addEventListener("hashchange", close, { once: true });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Copies text, or shows it to copy where there is no clipboard, as over plain HTTP. @param {string} what @param {string} text */
export async function copy(what, text) {
  try {
    await navigator.clipboard.writeText(text);
    notify(`${what} copied.`);
  } catch {
    const box = h("textarea", { readonly: true, rows: 3 }, text);
    openDialog(what, field("Copy this", box));
    box.select();
  }
}

/** The full address of a route. @param {string} path */
export function linkTo(path) {
  return new URL(`#${path}`, location.href).href;
}
