import { h } from "./dom.js";

const CONFETTI_PIECES = 56;
const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** The same rule as in styles/motion.css. */
export function motionAllowed() {
  return !reduced.matches && document.documentElement.dataset.theme !== "classic";
}

/** Throws confetti over an element, until it has fallen. @param {HTMLElement} over @param {AbortSignal} signal */
export function confetti(over, signal) {
  if (!motionAllowed()) return;
  const pieces = Array.from({ length: CONFETTI_PIECES }, (_, at) => {
    const piece = h("i");
    piece.style.background = `var(--seat-${at % 7})`;
    for (const name of ["--x", "--y", "--turn"]) piece.style.setProperty(name, `${Math.random()}`);
    return piece;
  });
  const burst = h("div", { class: "confetti" }, pieces);
  burst.addEventListener("animationend", () => burst.remove());
  signal.addEventListener("abort", () => burst.remove());
  over.append(burst);
}
