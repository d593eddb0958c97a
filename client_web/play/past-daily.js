/** @import { Visit } from "../lib/navigation.js" */
import { coachedPanel } from "../coach/coached-panel.js";
import { isRanked } from "../game/levels.js";
import { t } from "../lib/words.js";
import { fill } from "../ui/dom.js";
import { dailyLink } from "../ui/states.js";
import { page } from "../ui/widgets.js";
import { practise } from "./practice.js";

/** The board of a day that has ended. @param {Visit} visit */
export default function pastDaily(visit) {
  const { level, day } = visit.params;
  if (!isRanked(level))
    return fill(visit.root, page(t("play.daily"), t("play.no_such_daily"), dailyLink()));
  const title = t("play.daily_of", { day });
  practise(visit, coachedPanel(visit.signal), title, { type: "play_past_daily", level, day });
}
