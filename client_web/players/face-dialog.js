/** @import { Person } from "../protocol.js" */
import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h, stylesheet } from "../ui/dom.js";
import { faceOf, PARTS } from "../ui/looks.js";
import { playerFace } from "../ui/portrait.js";
import { form, segmented } from "../ui/widgets.js";

stylesheet(import.meta.resolve("./face-dialog.css"));

const LABELS = [
  t("players.face_colour"),
  t("players.face_shape"),
  t("players.face_hat"),
  t("players.face_feature"),
];

/** Lets a player choose each part of their face. Every choice shows the face that it would give. @param {Person} player */
export function askForFace(player) {
  const digits = [...faceOf(player)];
  const preview = h("div", { class: "face-preview" });
  const rows = PARTS.map((choices, part) => {
    const options = Object.fromEntries(choices.map((_, digit) => [digit, ""]));
    return segmented(LABELS[part], options, digits[part], (digit) => {
      digits[part] = digit;
      draw();
    });
  });

  function draw() {
    const drawn = (/** @type {string[]} */ face) => playerFace({ name: "", face: face.join("") });
    fill(preview, drawn(digits));
    for (const [part, row] of rows.entries()) {
      for (const choice of row.querySelectorAll("button")) {
        choice.ariaLabel = `${LABELS[part]} ${Number(choice.value) + 1}`;
        fill(choice, drawn(digits.with(part, choice.value)));
      }
    }
  }

  async function save() {
    await connection.askAsPlayer({ type: "set_face", face: digits.join("") }, "welcome");
    dialog.close();
  }

  draw();
  const parts = rows.map((row, part) =>
    h("div", { class: "face-part" }, h("h3", {}, LABELS[part]), row),
  );
  const submit = h("button", { class: "button primary" }, t("players.save"));
  const dialog = openDialog(t("players.change_face"), form(save, preview, parts, submit));
}
