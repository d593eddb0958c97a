/** Run by test_rules.py, which generates the games. */

import assert from "node:assert/strict";
import { randomInt } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { changesOf, deal, difficulty, endingOf, layoutOf } from "../../client_web/lib/rules.js";

const games = JSON.parse(readFileSync(process.env.GAMES, "utf8"));

test("every move gives the same board, from the layout and from the look-ahead alone", () => {
  for (const game of games) {
    const mines = [...game.layout].flatMap((it, index) => (it === "*" ? [index] : []));
    const layout = layoutOf(game, new Set(mines));
    let shown = Array(layout.length).fill("#");
    for (const { move, ahead, answerable, ...expected } of game.steps) {
      const given = (under) => changesOf(game, (cell) => shown[cell], under, move);
      const changes = given((cell) => layout[cell]);
      const known = new Map(ahead.map(([x, y, digit]) => [y * game.width + x, digit]));
      assert.deepEqual(
        given((cell) => known.get(cell)),
        answerable ? changes : undefined,
      );
      for (const [cell, character] of changes) shown[cell] = character;
      const ending = endingOf(shown, layout);
      shown = ending?.shown ?? shown;
      assert.equal(shown.join(""), expected.shown);
      assert.equal(ending?.status, expected.status.match(/won|lost/)?.[0]);
    }
    assert.deepEqual(difficulty(game, layout, shown), game.difficulty);
  }
});

test("a deal has all its mines, anywhere but around the first cell", () => {
  const size = { width: 5, height: 4, mines: 6 };
  const layouts = Array.from({ length: 200 }, () => deal(size, 6, randomInt));
  assert.ok(layouts.every((layout) => layout.split("*").length - 1 === size.mines));
  const ever = [...layouts[0]].map((_, cell) =>
    layouts.some((it) => it[cell] === "*") ? "*" : ".",
  );
  assert.equal(ever.join(""), "...**...**...*******");
});
