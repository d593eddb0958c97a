// Helps to keep the translations up with the English.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { faultOf } from "./client-checks/translations.js";

const USAGE = `node scripts/missing-texts.js                    count each language's missing texts
node scripts/missing-texts.js LANGUAGE [COMMIT]  print their English, and any changed since COMMIT
node scripts/missing-texts.js --prune            drop translations that no longer fit the English`;

const locales = new URL("../client_web/locales/", import.meta.url);
const translated = readdirSync(locales).filter((name) => name !== "en");
const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const filtered = (texts, keep) => Object.fromEntries(Object.entries(texts).filter(keep));

/** A language's texts, by file. */
function read(language) {
  const folder = new URL(`${language}/`, locales);
  const files = existsSync(folder) ? readdirSync(folder) : [];
  return new Map(files.map((file) => [file, JSON.parse(readFileSync(new URL(file, folder)))]));
}

const all = (language) => Object.assign({}, ...read(language).values());

function englishAt(commit) {
  const git = (...words) => execFileSync("git", words, { cwd: locales, encoding: "utf8" });
  const paths = git("ls-tree", "--name-only", commit, "en/").split("\n").filter(Boolean);
  return Object.assign({}, ...paths.map((path) => JSON.parse(git("show", `${commit}:./${path}`))));
}

function missing(language, before = all("en")) {
  const present = all(language);
  const wanted = ([key, text]) => !(key in present) || json(text) !== json(before[key]);
  const files = [...read("en")].map(([file, texts]) => [file, filtered(texts, wanted)]);
  return Object.fromEntries(files.filter(([, texts]) => Object.keys(texts).length));
}

function prune(language) {
  const english = all("en");
  for (const [file, texts] of read(language)) {
    const kept = filtered(texts, ([key, text]) => !faultOf(language, text, english[key]));
    const dropped = Object.keys(texts).filter((key) => !(key in kept));
    if (!dropped.length) continue;
    const path = new URL(`${language}/${file}`, locales);
    if (Object.keys(kept).length) writeFileSync(path, json(kept));
    else rmSync(path);
    console.log(`${language}/${file}: dropped ${dropped.join(", ")}`);
  }
}

const [first, commit] = process.argv.slice(2);
if (!first) {
  for (const language of translated) {
    const count = Object.values(missing(language)).flatMap(Object.keys).length;
    console.log(`${language}: ${count} missing`);
  }
} else if (first === "--prune") {
  translated.forEach(prune);
} else if (first.startsWith("-")) {
  console.error(USAGE);
  process.exitCode = 2;
} else {
  process.stdout.write(json(missing(first, commit && englishAt(commit))));
}
