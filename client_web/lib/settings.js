import { Stored } from "./storage.js";
import { t } from "./words.js";

export const THEMES = {
  auto: t("players.theme_auto"),
  light: t("players.theme_light"),
  dark: t("players.theme_dark"),
  classic: t("players.theme_classic"),
};
export const LONG_PRESS_MS = { min: 150, max: 800, step: 25 };

export const settings = new Stored("settings", {
  theme: "auto",
  sound: /** @type {boolean} */ (false),
  longPressMs: 300,
  pointer: /** @type {boolean} */ (true),
  trail: /** @type {boolean} */ (false),
  pace: /** @type {boolean} */ (true),
  listed: /** @type {boolean} */ (true),
});

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.addEventListener("change", applyTheme);
addEventListener("storage", applyTheme);

export function applyTheme() {
  const { theme } = settings.read();
  const automatic = prefersDark.matches ? "dark" : "light";
  const chosen = theme !== "auto" && Object.hasOwn(THEMES, theme);
  document.documentElement.dataset.theme = chosen ? theme : automatic;
}

export function longPressMs() {
  return Math.min(LONG_PRESS_MS.max, Math.max(LONG_PRESS_MS.min, settings.read().longPressMs));
}
