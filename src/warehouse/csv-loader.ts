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
  const doubts = readings.flatMap(({ name, doubt }) =>
    doubt ? [`${basename(path)}:${doubt.line}: column "${name}" is read as text, because ${doubt.reason}.`] : [],
  );
  const skipped = layout.above.filter((row) => filled(row) > 1);
  return [
    ...skipped.map((row) => `${basename(path)}:${row.line}: taken for a title, and line ${line} for the header.`),
    ...doubts,
  ];
}

/** The first row with several cells, unless it is short and a full row of names follows: then it was a title. */
function pickHeader(all: readonly CsvRow[]): CsvRow | undefined {
  const rows = all.filter(({ cells }) => !/^(#|\/\/) /.test(cells[0] ?? ""));
  const wide = rows.filter((row) => filled(row) > 1);
  const [first = rows[0], ...below] = wide.length * 2 > rows.length || wide.length > 1 ? wide : [];
  const fullest = Math.max(0, ...below.map(filled));
  if (!first || filled(first) + (first.cells[0] === "" ? 1 : 0) >= fullest) return first;
  const names = below
    .slice(0, 4)
    .find((row) => filled(row) === fullest && !row.cells.some((cell) => /^\W?\d/.test(cell)));
  return names && first.cells.length !== names.cells.length
    ? names
    : names && filled(first) * 2 <= fullest
      ? names
      : first;
}
