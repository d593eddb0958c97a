import assert from "node:assert/strict";
import { test } from "node:test";
import { pacePicture } from "../../client_web/play/pace-picture.js";

const game = (time_ms, ...moves) => ({
  time_ms,
  moves: moves.map(([ms]) => [ms, "reveal", 0, 0]),
  frames: moves.map(([, shown]) => [...shown].map((character) => [0, 0, character])),
});

test("the bars count the moves that opened cells, however many they opened", () => {
  const moves = [
    [0, "1"],
    [50, "2"],
    [350, "F"],
    [520, "00001112"],
    [1000, "1"],
  ];
  assert.equal(pacePicture(game(1000, ...moves)), "█▁▁▁▁▅▁▁▁▅");
});

test("a game with no time or no progress has a picture too", () => {
  assert.equal(pacePicture(game(0, [0, "0"])), "█▁▁▁▁▁▁▁▁▁");
  assert.equal(pacePicture(game(5, [5, "!**"])), "▁".repeat(10));
});
