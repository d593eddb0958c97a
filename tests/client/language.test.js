import assert from "node:assert/strict";
import { test } from "node:test";
import { nearestLanguage } from "../../client_web/lib/language.js";

test("the first language wanted that there is wins, in its nearest variant", () => {
  for (const [expected, ...wanted] of [
    ["zh-Hans", "zh-TW"],
    ["pt-BR", "pt-PT", "en"],
    ["es", "", "ca", "ES-419", "fr"],
    ["en", "en-GB", "de"],
    ["en", "kok", "constructor"],
    ["en"],
  ]) {
    assert.equal(nearestLanguage(wanted), expected);
  }
});
