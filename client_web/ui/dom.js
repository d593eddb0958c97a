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
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/** Replaces an element's children, by the rules of `h`. @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  const present = children.flat().filter((child) => child || child === 0);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : `${child}`)));
}

/** Sets text only if it differs, so that nothing is laid out or spoken twice. @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Loads a screen's own styles: `await stylesheet(import.meta.resolve("./x.css"))`. @param {string} href */
export function stylesheet(href) {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error("Part of this page did not load."));
    document.head.append(h("link", { rel: "stylesheet", href, onload, onerror }));
  });
}
