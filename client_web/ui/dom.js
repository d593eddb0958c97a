import { loadLaterTexts, t } from "../lib/words.js";
/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[]} Child */
/** @typedef {string | number | boolean | undefined | ((event: any) => unknown)} Attribute */

/**
 * Builds an element. Strings become text, never markup. `onclick` and the like are listeners, and
 * an attribute that is false or undefined is left out.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Record<string, Attribute>} [attributes] @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  // A browser that translates the page must leave names, codes and clocks alone.
  if (tag === "bdi" || tag === "code" || attributes.role === "timer") element.translate = false;
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/** Like `h`, for a drawing. @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** Replaces an element's children, by the rules of `h`. @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  const present = children.flat().filter((child) => child || child === 0);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : `${child}`)));
}

/**
 * Like `fill`, for a part that is redrawn while in use: the focus returns to the same control,
 * or else to the part itself. A `data-key` on a row tells its controls from those of other rows.
 * @param {Element} element @param {Child[]} children
 */
export function refill(element, ...children) {
  /** @param {Element} control */
  const identify = (control) =>
    `${control.closest("[data-key]")?.getAttribute("data-key")} ${control.getAttribute("href") ?? control.textContent}`;
  const { activeElement } = document;
  const held = activeElement && element.contains(activeElement) && identify(activeElement);
  fill(element, ...children);
  if (!held || !element.firstChild) return;
  const same = [...element.querySelectorAll("a, button")].find((it) => identify(it) === held);
  if (!same) element.setAttribute("tabindex", "-1");
  /** @type {HTMLElement} */ (same ?? element).focus({ preventScroll: true });
}

/** Sets text only if it differs, so that nothing is laid out or spoken twice. @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent === text) return;
  // Replacing the text node would have every `:has()` above it matched again, at each clock tick.
  const only = node.firstChild === node.lastChild && node.firstChild;
  if (text && only instanceof Text) only.data = text;
  else node.textContent = text;
}

/** The stylesheets that are on their way. @type {Set<Promise<unknown>>} */
const loading = new Set();
/** Those that failed, to be asked for again with the next module. @type {string[]} */
const missing = [];

/**
 * Loads a module's own styles: `stylesheet(import.meta.resolve("./x.css"))`. A module must not
 * await them, since Safari before 27 hands it to a second importer unfinished (WebKit bug 242740).
 * @param {string} href
 */
export function stylesheet(href) {
  const sheet = linked(href).finally(() => loading.delete(sheet));
  sheet.catch(() => {}); // `lazily` reports it.
  loading.add(sheet);
}

/**
 * Gives a module with its texts and styles: `lazily(() => import("./x.js"))`. The texts come
 * first, since a module may use them as it runs.
 * @template T @param {() => Promise<T>} importing
 */
export async function lazily(importing) {
  const retried = Promise.allSettled(missing.splice(0).map(linked));
  await loadLaterTexts();
  const module = await importing();
  await Promise.all([...loading, retried]);
  return module;
}

/** @param {string} href */
function linked(href) {
  return new Promise((onload, reject) => {
    function onerror() {
      missing.push(href);
      reject(new Error(t("ui.part_missing")));
    }
    document.head.append(h("link", { rel: "stylesheet", href, onload, onerror }));
  });
}
