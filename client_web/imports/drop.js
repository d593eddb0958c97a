import { t } from "../lib/words.js";
import { lazily } from "../ui/dom.js";
import { messageOf } from "../ui/format.js";
import { notify, setNotice } from "../ui/notices.js";

/** Imports the files that are dropped anywhere on the page, but for a field that takes files itself. */
export function takeDroppedFiles() {
  /** @param {DragEvent} event */
  const isOurs = ({ dataTransfer, target }) =>
    dataTransfer?.types.includes("Files") &&
    !(target instanceof HTMLInputElement && target.type === "file");
  addEventListener("dragover", (event) => {
    if (!isOurs(event)) return;
    event.preventDefault();
    setNotice("drop", t("imports.drop_files"));
  });
  addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || setNotice("drop", ""));
  addEventListener("drop", (event) => {
    setNotice("drop", "");
    if (!isOurs(event)) return;
    event.preventDefault();
    const files = [...(event.dataTransfer?.files ?? [])];
    lazily(() => import("./upload.js")).then(
      (it) => it.importFiles(files),
      (error) => notify(messageOf(error)),
    );
  });
}
