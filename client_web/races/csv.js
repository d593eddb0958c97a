/**
 * A table as CSV for a spreadsheet in a language. Where that writes 1,5 for one and a half, its
 * spreadsheets expect semicolons between cells. The byte-order mark makes Excel read it as UTF-8.
 * @param {(string | number)[][]} rows @param {string} language
 */
export function csv(rows, language) {
  const comma = new Intl.NumberFormat(language).format(1.5).includes(",");
  /** @param {string | number} value */
  const cell = (value) =>
    typeof value === "number" ? `${value}`.replace(".", comma ? "," : ".") : text(value);
  return `\uFEFF${rows.map((row) => `${row.map(cell).join(comma ? ";" : ",")}\r\n`).join("")}`;
}

/** @param {string} value */
function text(value) {
  // Quotes alone do not stop a spreadsheet from taking text for a formula, a number or a date.
  const risky = /^\s*[=+\-@＝＋－＠]|^[\t\r\n]|^[\d\s.,:/%$()e+-]+$/i.test(value);
  return `"${risky ? "'" : ""}${value.replaceAll('"', '""')}"`;
}
