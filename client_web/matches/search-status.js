/** What every screen shows of seeking: the count on the Race tab, and the offer of a bot. */
import { address } from "../lib/addresses.js";
import { t } from "../lib/words.js";
import { h, setText, stylesheet } from "../ui/dom.js";
import { notices } from "../ui/notices.js";
import { button } from "../ui/widgets.js";
import { search } from "./search.js";

stylesheet(import.meta.resolve("./search-status.css"));

const OFFERED_MS = 10_000;

export function showSearch() {
  const [figure, words] = [h("b", { "aria-hidden": "true" }), h("i", { class: "unseen" })];
  const count = h("small", { class: "seekers" }, figure, words);
  document.querySelector(`nav a[href="${address("races")}"]`)?.append(count);
  const offer = h("p");
  /** @type {object | undefined} */
  let offeredFor;

  function draw() {
    const { current, counts } = search;
    const total = Object.values(counts).reduce((sum, it) => sum + it, 0);
    count.hidden = !total && !current;
    count.classList.toggle("own", Boolean(current));
    count.title = t("matches.seeking_count", { count: total });
    setText(figure, `${total}`);
    setText(words, count.title);
    if (!current?.botOffered) return offer.remove();
    if (offeredFor === current) return;
    offeredFor = current;
    if (location.pathname === address("races")) return;
    const play = button(t("matches.race_bot"), () => search.playBot(current.level));
    offer.replaceChildren(t("matches.nobody_yet"), " ", play);
    notices.append(offer);
    setTimeout(() => offer.remove(), OFFERED_MS);
  }
  search.changed.on(draw);
  draw();
}
