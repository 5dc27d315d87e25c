import { basename } from "node:path";
import type { DuckDBConnection } from "@duckdb/node-api";
import { forAnyone, messageOf } from "../../core/errors.js";
import { fileError } from "../../io/files/file-error.js";
import { readTextFile } from "../../io/files/text-file.js";
import { filled, visitBody } from "../../io/formats/csv-table.js";
import { alwaysQuote } from "../../sql/quoting.js";
import { CsvColumn } from "./csv-column.js";
import { findHeader, type TableLayout } from "./csv-header.js";

/** The longest string that Node can hold is a little over this. */
const MAX_MEGABYTES = 500;

/**
 * Creates a table from a CSV file, and returns notes on columns that it could not type.
 * DuckDB's own reader guesses from a sample and in silence: it takes 01/02/2024 for February and prices for floats.
 */
export async function loadCsv(connection: DuckDBConnection, table: string, path: string): Promise<string[]> {
  const text = readTextFile(path, { megabytes: MAX_MEGABYTES, advice: forAnyone("Convert it to Parquet.") });
  const layout = findHeader(path, text);
  const { cells, line } = layout.header;
  const names = distinctNames(cells);
  const columns = names.map((name, i) => new CsvColumn(name, `c${i}`, layout.delimiter));
  await connection.run(`CREATE OR REPLACE TEMP TABLE cells (${columns.map(({ raw }) => `${raw} VARCHAR`).join(", ")})`);
  const appender = await connection.createAppender("cells", "main", "temp");
  try {
    visitBody(path, text, layout, (row) => {
      columns.forEach((column, i) => {
        const cell = row.cells[i] ?? "";
        column.see(cell, row.line);
        if (cell === "") appender.appendNull();
        else appender.appendVarchar(cell);
      });
      appender.endRow();
    });
  } finally {
    appender.closeSync();
  }

  const kept = columns.filter((column, i) => (cells[i] !== "" && layout.names !== "none") || !column.isEmpty);
  const readings = kept.map((column) => ({ name: column.name, ...column.reading() }));
  const select = readings.map(({ name, sql }) => `${sql} AS ${alwaysQuote(name)}`).join(", ");
  await connection
    .run(`CREATE TABLE main.${alwaysQuote(table)} AS SELECT ${select} FROM temp.cells`)
    .catch((error: unknown) => {
      // DuckDB's message quotes the cell, which may be personal.
      if (!/^(Conversion|Invalid Input|Out of Range) Error/.test(messageOf(error))) throw error;
      const problem = "a number or a date is out of range for its column's type. Convert the file to Parquet.";
      throw fileError(path, null, problem);
    });
  const doubts = readings.flatMap(({ name, doubt }) =>
    doubt ? [`${basename(path)}:${doubt.line}: column "${name}" is read as text, because ${doubt.reason}.`] : [],
  );
  const nameless = columns.filter((column, i) => cells[i] === "" && !column.isEmpty);
  return [
    ...headerNotes(
      basename(path),
      layout,
      kept.map(({ name }) => name),
    ),
    ...cells.flatMap((cell, i) =>
      cell && cell !== names[i]
        ? `${basename(path)}:${line}: the header has "${cell}" again, so column ${i + 1} is named "${names[i]}".`
        : [],
    ),
    ...nameless.map(({ name }) => `${basename(path)}:${line}: a column has no name, so it is named "${name}".`),
    ...doubts,
  ];
}

function headerNotes(
  file: string,
  { header: { line }, above, names }: TableLayout,
  columns: readonly string[],
): string[] {
  if (names === "none")
    return [
      ...above.map((row) => `${file}:${row.line}: taken for a title, and left out.`),
      `${file}:${line + 1}: this row holds values, so it is kept as data, and the columns are named ${columns.length > 1 ? `${columns[0]} to ${columns.at(-1)}` : columns[0]}. With no names, nothing tells which are personal, so their values are not shown. Put a header row above it, or if these are names, make them unlike the cells below.`,
    ];
  const guess = `${file}:${line}: taken for the header, though it looks like the rows below. If it is data, put a header row above it.`;
  return [
    ...above.flatMap((row) =>
      filled(row) > 1 ? `${file}:${row.line}: taken for a title, and line ${line} for the header.` : [],
    ),
    ...(names === "guessed" ? [guess] : []),
  ];
}

/** A name that comes again, in any case, gets the first number that no other column has: `name`, `name_1`. DuckDB's own reader does the same. */
function distinctNames(header: readonly string[]): string[] {
  const written = new Set(header.map((name) => name.toLowerCase()));
  const taken = new Set<string>();
  const numbers = new Map<string, number>();
  return header.map((cell, i) => {
    const base = cell || `c${i}`;
    const isFree = (name: string): boolean =>
      !taken.has(name.toLowerCase()) && (name === cell || !written.has(name.toLowerCase()));
    let [name, number] = [base, numbers.get(base.toLowerCase()) ?? 0];
    while (!isFree(name)) name = `${base}_${++number}`;
    numbers.set(base.toLowerCase(), number);
    taken.add(name.toLowerCase());
    return name;
  });
}
