import { settings } from "../lib/settings.js";
import { t } from "../lib/words.js";
import { toggle } from "../ui/widgets.js";

/** The pitches of each sound, in hertz. */
const TUNES = { open: [520], flag: [780], won: [523, 659, 784, 1047], lost: [147, 110, 73] };
const NOTE_S = 0.09;

/** @type {AudioContext | undefined} */
let audio;

/** Plays a sound, if the player has turned sound on. @param {keyof typeof TUNES} name */
export function sound(name) {
  if (!settings.read().sound) return;
  audio ??= new AudioContext();
  audio.resume();
  for (const [beat, frequency] of TUNES[name].entries()) {
    const start = audio.currentTime + beat * NOTE_S;
    const end = start + NOTE_S * (TUNES[name].length > 1 ? 3 : 1);
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}

/** Turning it on plays a sample. */
export function soundToggle() {
  return toggle(t("players.sound"), settings.read().sound, (on) => {
    settings.write({ sound: on });
    sound("flag");
  });
}
