import { t } from "../lib/words.js";
import { decimal } from "../ui/format.js";

/** Such as "1512", or "1512?" while it is provisional. @param {{rating?: number, provisional?: boolean}} rated */
export function describeRating({ rating, provisional }) {
  if (rating === undefined) return "";
  return provisional
    ? t("matches.provisional", { rating: decimal(rating, 0) })
    : decimal(rating, 0);
}

/** Such as "+12". @param {number} change */
export function describeChange(change) {
  return `${["−", "±", "+"][Math.sign(change) + 1]}${decimal(Math.abs(change), 0)}`;
}
