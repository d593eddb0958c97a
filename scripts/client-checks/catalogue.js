import { stringsIn, withoutComments, withoutStrings } from "./source.js";
import { faultOf, parametersOf } from "./translations.js";

/** Generated from the server's code, which is what uses its keys. */
const SERVER_TEXTS = "locales/en/server.json";
const CALL = /(?<![\w.#$]|function )(?:t|tNodes)\(\s*(?:"([^"]+)"\s*(?=[,)]))?/g;
/** A capitalised word and then a small one, or then a full stop. */
const SENTENCE = /^[A-Z][a-z]*,? [a-z]|^[A-Z][a-z]+[.…]$/;

/** The code, the English catalogue and its translations agree on keys and parameters. */
export function* checkCatalogue(modules, catalogues) {
  const entries = Object.entries(catalogues).flatMap(([path, json]) =>
    Object.entries(JSON.parse(json)).map(([key, text]) => ({ path, key, text })),
  );
  const english = new Map();
  for (const entry of entries.filter(({ path }) => path.startsWith("locales/en/"))) {
    const { path, key } = entry;
    if (english.has(key)) yield `${path}: "${key}" is also in ${english.get(key).path}`;
    english.set(key, entry);
  }

  function* compare(path, key, given) {
    if (!english.has(key)) return yield `${path}: "${key}" is not in the English catalogue`;
    const wanted = parametersOf(english.get(key).text);
    if (`${given}` !== `${wanted}`) yield `${path}: "${key}" takes {${wanted}}, not {${given}}`;
  }

  const used = new Set();
  for (const [path, source] of Object.entries(modules)) {
    const code = withoutComments(source);
    for (const { 0: call, 1: key, index } of code.matchAll(CALL)) {
      used.add(key);
      if (key) yield* compare(path, key, parametersGiven(code.slice(index + call.length)));
      else yield `${path}: write each key out in full, and choose among the calls`;
    }
    for (const text of stringsIn(source).filter((string) => SENTENCE.test(string))) {
      yield `${path}: "${text}" belongs in the catalogue`;
    }
  }

  for (const { path, key, text } of entries) {
    const language = path.split("/")[1];
    const fault = faultOf(language, text, english.get(key)?.text);
    const advice =
      language === "en" ? "" : " (correct it, or `node scripts/missing-texts.js --prune`)";
    if (fault) yield `${path}: "${key}" ${fault}${advice}`;
    if (language === "en" && path !== SERVER_TEXTS && !used.has(key)) {
      yield `${path}: "${key}" is never used`;
    }
  }
}

/** The names in the object literal that follows a call's key. */
function parametersGiven(afterKey) {
  if (!/^,\s*\{/.test(afterKey)) return [];
  let [depth, outermost] = [0, ""];
  for (const character of withoutStrings(afterKey.slice(afterKey.indexOf("{")))) {
    if ("([{".includes(character)) depth++;
    else if (")]}".includes(character)) depth--;
    else if (depth === 1) outermost += character;
    if (depth === 0) break;
  }
  const names = outermost.split(",").map((property) => property.split(":")[0].trim());
  return names.filter(Boolean).sort();
}
