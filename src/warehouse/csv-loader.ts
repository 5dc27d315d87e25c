import { basename } from "node:path";
import type { DuckDBConnection } from "@duckdb/node-api";
import { groupBy } from "../core/collections.js";
import { type CsvRow, filled, findLayout, visitBody } from "../io/csv-table.js";
import { fileError, readTextFile } from "../io/text-file.js";
import { alwaysQuote } from "../sql/quote.js";
import { CsvColumn } from "./csv-column.js";

/** The longest string that Node can hold is a little over this. */
const MAX_MEGABYTES = 500;

/**
 * Creates a table from a CSV file, and returns notes on columns that it could not type.
 * DuckDB's own reader guesses from a sample and in silence: it takes 01/02/2024 for February and prices for floats.
 */
export async function loadCsv(connection: DuckDBConnection, table: string, path: string): Promise<string[]> {
  const text = readTextFile(path, { megabytes: MAX_MEGABYTES, advice: "Convert it to Parquet." });
  const layout = findLayout(text, pickHeader);
  if (!layout) throw fileError(path, null, "the file is empty. A table needs at least a header row.");
  const { cells, line } = layout.header;
  for (const [name, same] of groupBy(cells.filter(Boolean), (cell) => cell.toLowerCase())) {
    if (same.length > 1) throw fileError(path, line, `the header has "${name}" twice.`);
  }

  const columns = cells.map((name, i) => new CsvColumn(name, `c${i}`, layout.delimiter));
  await connection.run(`CREATE OR REPLACE TEMP TABLE cells (${columns.map(({ raw }) => `${raw} VARCHAR`).join(", ")})`);
  const appender = await connection.createAppender("cells", "main", "temp");
  visitBody(path, text, layout, (row) => {
    columns.forEach((column, i) => {
      const cell = row.cells[i] ?? "";
      column.see(cell, row.line);
      if (cell === "") appender.appendNull();
      else appender.appendVarchar(cell);
    });
    appender.endRow();
  });
  appender.closeSync();

  const kept = columns.filter((column) => column.name !== "" || !column.isEmpty);
  const readings = kept.map((column) => ({ name: column.name || column.raw, ...column.reading() }));
  const select = readings.map(({ name, sql }) => `${sql} AS ${alwaysQuote(name)}`).join(", ");
  await connection.run(`CREATE TABLE main.${alwaysQuote(table)} AS SELECT ${select} FROM temp.cells`);
  return readings.flatMap(({ name, doubt }) =>
    doubt ? [`${basename(path)}:${doubt.line}: column "${name}" is read as text, because ${doubt.reason}.`] : [],
  );
}

/** The first row that is about as full as the rows below it. Those above are titles. */
function pickHeader(rows: readonly CsvRow[]): CsvRow | undefined {
  const [usual = []] = [...groupBy(rows, (row) => row.cells.length).values()].sort(
    (a, b) => b.length - a.length || b[0].cells.length - a[0].cells.length,
  );
  const fullest = Math.max(0, ...usual.map(filled));
  const isTitle = (row: CsvRow): boolean => /^(#|\/\/) /.test(row.cells[0] ?? "") || filled(row) * 2 <= fullest;
  const candidates = rows.filter((row) => !isTitle(row));
  // "Exported, 2024-05-01" has enough cells to pass for the header of a narrow table, but not as many as its rows.
  return candidates.slice(0, 5).find((row) => filled(row) >= fullest - (row.cells[0] === "" ? 1 : 0)) ?? candidates[0];
}
