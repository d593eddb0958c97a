/** @import { Child } from "../ui/dom.js" */
import { h } from "../ui/dom.js";
import { face } from "../ui/face.js";

/** A line of help beside a board, which never covers it. @param {Child} text @param {Child} [control] */
export function tip(text, control) {
  return h("div", { class: "tip" }, face("calm"), h("p", {}, text), control);
}

/** Whether to speak of taps, and not of clicks. */
export function byFinger() {
  return matchMedia("(pointer: coarse)").matches;
}
