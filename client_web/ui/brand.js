import { address } from "../lib/addresses.js";
import { site } from "../lib/site.js";
import { h } from "./dom.js";

/** The icon and the name, which lead to Play. */
export function brand() {
  const { name } = site.read();
  return h(
    "a",
    { class: "brand", href: address("play") },
    h("img", { src: import.meta.resolve("../icon.svg"), alt: "", width: 28, height: 28 }),
    h("span", {}, name === "livemines" ? [h("b", {}, "live"), "mines"] : name),
  );
}
