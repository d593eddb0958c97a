import { h } from "../ui/dom.js";
import { face } from "../ui/face.js";

/** A picture of a race: three lanes and a finish line. */
export function racePicture() {
  const lanes = /** @type {const} */ (["calm", "won", "tense"]).map((mood) =>
    h("div", {}, h("i"), face(mood)),
  );
  return h("div", { class: "race-picture" }, lanes);
}
