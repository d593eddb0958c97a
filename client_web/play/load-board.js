import { navigate } from "../lib/navigation.js";
import { t } from "../lib/words.js";
import { openDialog } from "../ui/dialog.js";
import { h, lazily } from "../ui/dom.js";
import { field, form } from "../ui/widgets.js";

/** Asks for a board, as a file or as text, and opens a game on it. */
export function askForBoard() {
  const text = h("textarea", { rows: 6, class: "typed", placeholder: "..*..\n.....\n*...*" });
  const file = h("input", { type: "file", multiple: true });
  text.spellcheck = false;
  text.addEventListener("input", () => (file.value = ""));

  async function submit() {
    const files = [...(file.files ?? [])];
    const { importFiles, openBoard, openFile } = await lazily(() => import("../imports/upload.js"));
    if (files.length > 1) {
      dialog.close();
      importFiles(files);
    } else {
      navigate(
        files.length ? (await openFile(files[0])).href : await openBoard({ text: text.value }),
      );
    }
  }

  const content = form(
    submit,
    field(t("play.paste_rows"), text),
    field(t("imports.choose"), file),
    h("p", { class: "note" }, t("coach.notations")),
    h("button", { class: "button primary" }, t("play.play_it")),
    h("p", { class: "note" }, t("play.loaded_unranked")),
  );
  const dialog = openDialog(t("play.load_board"), content);
  lazily(() => import("../imports/list.js")).then(({ ownImports }) => content.after(ownImports()));
}
