import { t } from "../lib/words.js";

/** A name for a new guest, in the page's language. The server numbers it if it is taken. */
export function guestName() {
  return t("net.guest_name", {
    trait: anyOf(t("net.guest_traits")),
    animal: anyOf(t("net.guest_animals")),
  });
}

/** @param {string} list With commas between its words. */
function anyOf(list) {
  const words = list.split(/[,、，]/);
  return words[Math.floor(Math.random() * words.length)].trim();
}
