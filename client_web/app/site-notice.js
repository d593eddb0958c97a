import { navigated } from "../lib/navigation.js";
import { site } from "../lib/site.js";
import { t } from "../lib/words.js";
import { fill, h } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { button } from "../ui/widgets.js";

/** The operator's notice, until it is closed. It moves the board, so it waits for a game in play. */
export function siteNotice() {
  const element = h("aside", { class: "site-notice" });
  function show() {
    const { notice, closed } = site.read();
    element.hidden = !notice || notice === closed;
    const close = () => {
      site.write({ closed: notice });
      show();
    };
    fill(
      element,
      notice && [h("p", { dir: "auto" }, notice), button(t("ui.close"), close, "quiet")],
    );
  }
  show();
  navigated.on(show);
  function update() {
    if (document.querySelector('[data-status="playing"]')) notify(site.read().notice);
    else show();
  }
  return { element, update };
}
