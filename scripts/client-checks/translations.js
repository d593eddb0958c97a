/** The names of a text's parameters. Plural forms take `count`, even if none shows it. */
export function parametersOf(text) {
  const forms = typeof text === "string" ? text : `{count}${Object.values(text)}`;
  return [...new Set(forms.match(/(?<=\{)\w+(?=\})/g))].sort();
}

/** What is wrong with an entry in a language, given the English one. Nothing, if it is sound. */
export function faultOf(language, text, english) {
  if (english === undefined) return "is not in the English catalogue";
  const wanted = parametersOf(english);
  if (typeof text === "string") {
    // One wording may serve every count, and need not show a count that the English does not.
    const shown = parametersOf(english.other ?? english);
    return mismatch(parametersOf(text), shown);
  }
  if (!text.other) return 'has no "other" form';
  return mismatch(parametersOf(text), wanted) ?? pluralFault(language, text);
}

function mismatch(given, wanted) {
  return `${given}` === `${wanted}` ? undefined : `takes {${wanted}}, not {${given}}`;
}

function pluralFault(language, forms) {
  const rules = new Intl.PluralRules(language);
  const known = rules.resolvedOptions().pluralCategories;
  const unknown = Object.keys(forms).find((form) => !known.includes(form));
  if (unknown) return `has a "${unknown}" form, which ${language} lacks`;

  // A form that only millions take, as in French, may be left to "other".
  const taken = Array.from({ length: 200 }, (_, count) => rules.select(count));
  for (const form of new Set(taken)) {
    if (!forms[form]) return `has no "${form}" form`;
    const shared = taken.indexOf(form) !== taken.lastIndexOf(form);
    if (shared && forms.other.includes("{count}") && !forms[form].includes("{count}")) {
      return `needs {count} in its "${form}" form, which serves several numbers`;
    }
  }
}
