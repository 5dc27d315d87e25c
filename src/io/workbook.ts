import { type CsvRow, filled } from "./csv-table.js";
import { fileError, readBytes, type SizeLimit } from "./text-file.js";

/** Each sheet's rows that are not blank, with every cell as the text that a CSV of it would have. */
export async function readWorkbook(path: string, limit: SizeLimit): Promise<{ sheet: string; rows: CsvRow[] }[]> {
  const bytes = readBytes(path, limit);
  const { default: readExcel } = await import("read-excel-file/node");
  const sheets = await readExcel(bytes, { parseNumber: (digits) => digits }).catch(() => {
    throw fileError(
      path,
      null,
      "not a readable .xlsx workbook. If it is an older .xls or has a password, save it again.",
    );
  });
  const text = (cell: unknown): string =>
    cell instanceof Date
      ? cell.toISOString().replace(/T00:00:00\.000Z$/, "")
      : String(cell ?? "")
          .replace(/(_x000D_|\r)\n?/g, "\n")
          .trim();
  return sheets.map(({ sheet, data }) => ({
    sheet,
    rows: data.map((cells, i) => ({ line: i + 1, cells: cells.map(text) })).filter((row) => filled(row) > 0),
  }));
}
