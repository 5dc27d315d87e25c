import iconv from "iconv-lite";
import writeExcel from "write-excel-file/node";

const join = (rows, delimiter = ",", end = "\n") =>
  rows
    .map(
      (row) =>
        row.map((cell) => (/[",;\t\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell)).join(delimiter) + end,
    )
    .join("");

/** One table, in the ways that people and spreadsheets save CSV. */
export function savedForms([header, ...body]) {
  const rows = [header, ...body];
  const blank = header.map(() => "");
  return {
    clean: join(rows),
    "BOM and CRLF": `\uFEFF${join(rows, ",", "\r\n")}`,
    "a Markdown fence": `\`\`\`csv\n${join(rows)}\`\`\`\n`,
    semicolons: join(rows, ";"),
    "a sep line": `sep=;\n${join(rows, ";")}`,
    "tabs in UTF-16": iconv.encode(join(rows, "\t"), "utf-16le", { addBOM: true }),
    "Windows-1252": iconv.encode(join(rows), "windows-1252"),
    "title and blank rows": join([["Exported for review"], blank, header, ...body.flatMap((row) => [row, blank])]),
    "a padded title": join([["Exported for review", ...blank.slice(1)], ...rows]),
    "empty columns at the end": join(rows.map((row) => [...row, "", ""])),
  };
}

/** An .xlsx file's bytes, from each sheet's name and rows. */
export function workbook(sheets) {
  const data = (rows) => rows.map((row) => row.map((value) => (value === "" ? null : value)));
  return writeExcel(Object.entries(sheets).map(([sheet, rows]) => ({ sheet, data: data(rows) }))).toBuffer();
}
