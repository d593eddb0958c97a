/**
 * The pictures on the Learn screen. A test checks each with the solver.
 *
 * Rows hold cell characters, with `s` for a covered cell that is proved safe, `m` for one that is
 * proved a mine, and `?` for a guess.
 */
export const DIAGRAMS = {
  reveal: ["001##", "112##", "#####"],
  chord: ["01Fs#", "022s#", "01Fs#"],
  lost: ["01!#*", "012x#", "001F#"],
  full: ["00000", "12110", "##m10"],
  satisfied: ["000000", "011111", "01Fss#"],
  "1-1": ["00000", "11111", "##s##"],
  "1-2-1": ["00000", "11211", "#msm#"],
  "1-2-2-1": ["00000000", "11122111", "##smms##"],
  pair: ["#s##m#", "#s14m#", "#s##m#"],
  counter: ["s1m1s"],
  deep: ["1#s", "#2#", "s#1"],
  guess: ["1####", "#####", "####?"],
};
