import { GamePanel } from "../game/panel.js";
import { Coach } from "./coach.js";
import { judgeLoss } from "./verdict.js";

/** A game panel with hints, odds and the verdict on a loss. @param {AbortSignal} visit */
export function coachedPanel(visit) {
  const panel = new GamePanel(visit);
  const coach = new Coach(panel, visit);
  panel.shown.on(({ session, signal }) => {
    coach.attach(session, signal);
    judgeLoss(session, panel, signal);
  }, visit);
  return panel;
}
