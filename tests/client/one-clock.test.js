import "./fake-browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { onOneClock } from "../../client_web/game/playback.js";

const game = (start, clock_starts, pauses, times, more) => ({
  start: [start],
  rules: { clock_starts, pauses },
  moves: times.map((ms) => [ms, "reveal", 0, 0]),
  time_ms: times.at(-1),
  race_from_ms: 0,
  pauses: [],
  ...more,
});
const solo = game("##", "first_reveal", "on_request", [0, 4000, 6000, 25_000], {
  race_from_ms: 4000,
  pauses: [[2, 60_000]],
});
const timesOf = (...games) => onOneClock(games).map((it) => it.timeMs);

test("beside a retry, a game's clock starts after its opening", () => {
  const retry = game("1#", "first_reveal", "on_request", [0, 23_000]);
  assert.deepEqual(timesOf(retry, solo), [23_000, 21_000]);
  assert.equal(onOneClock([retry, solo])[1].ownClock(1000), 5000);
});

test("beside a challenge, the whole time counts, and the pointer waits out a pause", () => {
  const attempt = game("1#", "creation", "never", [900, 30_000], { race_from_ms: 900 });
  assert.deepEqual(timesOf(attempt, solo), [30_000, 85_000]);
  assert.deepEqual(timesOf(attempt, attempt), [30_000, 30_000]);
  assert.equal(onOneClock([attempt, solo])[1].ownClock(40_000), 6000);
});
