import assert from "node:assert/strict";
import { test } from "node:test";
import { checkAddresses } from "../../scripts/client-checks/addresses.js";
import { checkAwaits } from "../../scripts/client-checks/awaits.js";
import { checkCatalogue } from "../../scripts/client-checks/catalogue.js";
import { checkFolders } from "../../scripts/client-checks/folders.js";
import { checkStyles } from "../../scripts/client-checks/styles.js";

const MINES = { "a.mines": { one: "A mine for {name}", other: "{count} mines for {name}" } };
const USE = 't("a.mines", { count: f(1, { b: 2 }), name: "x, y: }" }); // t("a.comment")';

function catalogueProblems(code, more = {}) {
  const files = { "en/a": MINES, "en/server": { "server.only": "Unused here" }, ...more };
  const catalogues = Object.entries(files).map(([name, texts]) => [
    `locales/${name}.json`,
    JSON.stringify(texts),
  ]);
  return [...checkCatalogue({ "a/a.js": code }, Object.fromEntries(catalogues))].join("\n");
}

test("a catalogue that agrees with the code passes", () => {
  assert.equal(catalogueProblems(USE, { "de/a": MINES }), "");
  const oneWording = { "a.mines": "{name}: {count}" };
  assert.equal(catalogueProblems(USE, { "ja/a": oneWording, "ru/a": {} }), "");
});

for (const [expected, code, more] of [
  [/"a.gone" is not in the English/, `${USE}\ntNodes("a.gone", {})`],
  [/"a.mines" is never used/, ""],
  [/takes \{count,name\}, not \{name\}/, 't("a.mines", { name })'],
  [/not \{count,more,name\}/, 't("a.mines", { count, name, more })'],
  [/write each key out in full/, `${USE}\nt("a." + kind)`],
  [/"New game" belongs in the catalogue/, `${USE}\nbutton("New game")`],
  [/is also in/, USE, { "en/b": MINES }],
  [/de\/a.json: "a.mines" takes/, USE, { "de/a": { "a.mines": "{count} Minen" } }],
  [/no "other" form/, USE, { "de/a": { "a.mines": { one: "{name}" } } }],
  [/de\/a.json: "a.old" is not in the English/, USE, { "de/a": { "a.old": "Alt" } }],
  [/a "one" form, which ja lacks/, USE, { "ja/a": MINES }],
  [/no "many" form/, USE, { "ru/a": MINES }],
  [/needs \{count\} in its "one" form/, USE, { "fr/a": MINES }],
]) {
  test(`the catalogue check says ${expected}`, () => {
    assert.match(catalogueProblems(code, more), expected);
  });
}

test("a cycle of folders fails, even through a type", () => {
  const modules = {
    "a/a.js": 'import { b } from "../b/b.js"; import "./own.js";',
    "b/b.js": 'await import("../c/c.js");',
  };
  assert.deepEqual([...checkFolders(modules)], []);
  modules["c/c.js"] = '/** @import { A } from "../a/a.js" */';
  assert.deepEqual(
    [...checkFolders(modules)],
    ["c/c.js: folders import each other: a -> b -> c -> a"],
  );
});

test("an address fails anywhere but in its module", () => {
  const count = (path, code) => [...checkAddresses({ [path]: code }, ["/", "/race/{race}"])].length;
  for (const code of ['go("/race")', "go(`/race/1`)", 'go("#/")', 'h("a", { href: "/" })']) {
    assert.equal(count("a/a.js", code), 1, code);
    assert.equal(count("lib/addresses.js", code), 0, code);
  }
  assert.equal(count("a/a.js", 'import "../race/race.js"; fetch("/ws"); // "/race"'), 0);
});

test("a module may await in a function, but not at its top level", () => {
  const modules = { "a.js": "await x();", "b.js": "async function f() {\n  await x();\n}" };
  assert.deepEqual([...checkAwaits(modules)], ["a.js: remove the top-level await"]);
});

test("a later module comes with its texts", () => {
  const modules = { "a.js": 'import("./c.js");', "b.js": 'lazily(() => import("./c.js"));' };
  assert.match([...checkAwaits(modules)].join(), /^a\.js: import through lazily[^.]*$/);
});

test("two subjects may not define one class, though one may refine it", () => {
  const sheets = { "a/a.css": ".bar {\n}", "b/b.css": ".bar {\n}", "c/c.css": ".c .bar {\n}" };
  assert.deepEqual([...checkStyles(sheets)], ["b/b.css: a/a.css defines .bar too"]);
});
