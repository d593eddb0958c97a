/**
 * A table as CSV for a spreadsheet. The byte-order mark makes Excel read it as UTF-8.
 * @param {(string | number)[][]} rows
 */
export function csv(rows) {
  return `\uFEFF${rows.map((row) => `${row.map(cell).join(",")}\r\n`).join("")}`;
}

/** @param {string | number} value */
function cell(value) {
  if (typeof value === "number") return `${value}`;
  // Quotes alone do not stop a spreadsheet from taking text for a formula, a number or a date.
  const risky = /^\s*[=+\-@＝＋－＠]|^[\t\r\n]|^[\d\s.,:/%$()e+-]+$/i.test(value);
  return `"${risky ? "'" : ""}${value.replaceAll('"', '""')}"`;
}
