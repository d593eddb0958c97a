import { t } from "../lib/words.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { table } from "../ui/widgets.js";

/** @type {[keys: string[], effect: string][]} */
const KEYS = [
  [["←", "↑", "↓", "→"], t("game.keys_move")],
  [
    [t("game.key_home"), t("game.key_end"), t("game.key_page_up"), t("game.key_page_down")],
    t("game.keys_jump"),
  ],
  [[t("game.key_space"), t("game.key_enter")], t("game.keys_reveal")],
  [["F"], t("game.keys_flag")],
  [["F2"], t("game.new_game")],
  [["H"], t("game.keys_hint")],
  [["O"], t("game.keys_odds")],
  [["K", "J", "L"], t("game.keys_replay")],
  [["N"], t("game.keys_neighbours")],
  [["T"], t("game.keys_time")],
  [["+", "−"], t("game.keys_zoom")],
  [["?"], t("game.keys_list")],
];

export function keysTable() {
  return table(
    t("game.keys"),
    [
      { title: t("game.key"), cell: ([keys]) => keys.map((key) => h("kbd", {}, key)) },
      { title: t("game.key_effect"), cell: ([, effect]) => effect },
    ],
    KEYS,
  );
}

export function showKeys() {
  openDialog(t("game.keys"), keysTable());
}
