import assert from "node:assert/strict";
import { test } from "node:test";
import { csv } from "../../client_web/races/csv.js";

test("a time opens as a number in the spreadsheets of the page's language", () => {
  assert.equal(csv([["a;b", 25.34, 3]], "en"), '\uFEFF"a;b",25.34,3\r\n');
  assert.equal(csv([["=1", 25.34, 3]], "de"), '\uFEFF"\'=1";25,34;3\r\n');
});
