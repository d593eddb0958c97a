import "./fake-browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { LIMITS, TITLES, titlesEarned } from "../../client_web/game/titles.js";

test("a title needs a time under its limit, and any win earns the first", () => {
  const times = [Infinity, 9_000_000, 100_000, 99_999, 39_999, 0];
  assert.deepEqual(
    times.map((ms) => titlesEarned("expert", ms)),
    [0, 1, 3, 4, 8, 8],
  );
});

test("each level has a falling limit for every title", () => {
  for (const limits of Object.values(LIMITS)) {
    assert.equal(limits.length, TITLES.length);
    assert.ok(limits.slice(1).every((limit, at) => limit < limits[at]));
  }
});
