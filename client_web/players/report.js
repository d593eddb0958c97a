import { t } from "../lib/words.js";
import { connection } from "../net/connection.js";
import { confirmFirst } from "../ui/confirm.js";
import { notify } from "../ui/notices.js";
import { button } from "../ui/widgets.js";

/**
 * @param {"name" | "result" | "club"} about @param {string} id The player, the game or the club.
 * @param {number} [ended_at] For an unlisted win, which goes by its player and its time.
 */
export function reportButton(about, id, ended_at) {
  const label = about === "result" ? t("moderation.report_result") : t("moderation.report_name");
  /** @param {AbortSignal} signal */
  async function send(signal) {
    await connection.askAsPlayer({ type: "report", about, id, ended_at }, "done", signal);
    notify(t("moderation.report_sent"));
  }
  const ask = () => confirmFirst(label, t("moderation.report_warning"), label, send);
  return button(label, ask, "quiet");
}
