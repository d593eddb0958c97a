import assert from "node:assert/strict";
import { test } from "node:test";
import { catalogue, phrase, t, tNodes } from "../../client_web/lib/words.js";

Object.assign(catalogue, {
  mines: { one: "{count} mine", other: "{count} mines" },
  wins: "{name} wins by {seconds} s",
  safe: "{place} is safe",
  place: "row {row}, column {column}",
});
const SAFE = { key: "safe", params: { place: { key: "place", params: { row: 1, column: 2 } } } };

test("the count chooses the plural form", () => {
  const texts = [0, 1, -1, 2000].map((count) => t("mines", { count }));
  assert.deepEqual(texts, ["0 mines", "1 mine", "-1 mine", "2000 mines"]);
});

test("a parameter is never read as a template, and an element stays itself", () => {
  assert.equal(t("wins", { name: "{seconds} $&", seconds: 1.5 }), "{seconds} $& wins by 1.5 s");
  const name = { element: true };
  assert.ok(tNodes("wins", { name, seconds: 1 }).includes(name));
});

test("a nested phrase is translated, and can be adjusted", () => {
  assert.equal(phrase(SAFE, "sent"), "row 1, column 2 is safe");
  const turn = ({ row, column }) => ({ key: "place", params: { row: column, column: row } });
  const adjust = (part) => (part.key === "place" ? turn(part.params) : part);
  assert.equal(phrase(SAFE, "sent", { adjust }), "row 2, column 1 is safe");
});

test("a phrase with any unknown part falls back to the English sent", () => {
  for (const sent of [
    undefined,
    { key: "new" },
    { key: "safe", params: { place: { key: "new" } } },
  ]) {
    assert.equal(phrase(sent, "sent"), "sent");
  }
});
