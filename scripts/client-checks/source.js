const STRING = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`/g;
const STRING_OR_COMMENT = new RegExp(`(${STRING.source})|//.*|/\\*[^]*?\\*/`, "g");

export function withoutComments(source) {
  return source.replace(STRING_OR_COMMENT, (_, string) => string ?? "");
}

export function withoutStrings(code) {
  return code.replace(STRING, '""');
}

/** The contents of a module's string and template literals. */
export function stringsIn(source) {
  return (withoutComments(source).match(STRING) ?? []).map((string) => string.slice(1, -1));
}
