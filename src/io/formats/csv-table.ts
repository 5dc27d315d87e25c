import { CsvError, parse } from "csv-parse/sync";
import { count } from "../../core/prose.js";
import { words } from "../../core/words.js";
import { fileError } from "../files/file-error.js";

export interface CsvRow {
  readonly line: number;
  readonly cells: readonly string[];
}

export interface CsvLayout {
  readonly delimiter: string;
  readonly header: CsvRow;
  /** The rows before the header, which are not read. */
  readonly above: readonly CsvRow[];
  /** The first rows after it. */
  readonly below: readonly CsvRow[];
}

const DELIMITERS = [",", ";", "\t", "|"];
export const HEAD_ROWS = 100;
/** As many as a spreadsheet has. */
const MAX_COLUMNS = 16_384;

/** `Question ID`, `questionId` and `question_id` are one name. */
export function fieldKey(name: string): string {
  return /^[a-z_]*$/.test(name) ? name.replaceAll("_", "") : words(name).join("");
}

/** Visits each row that is not blank. Without `path`, it reads only the first rows, and overlooks their faults. */
function visitRows(text: string, delimiter: string, visit: (row: CsvRow) => void, path?: string): void {
  let line = 1;
  let skipped = 0;
  try {
    parse(text, {
      delimiter,
      record_delimiter: "\n",
      relax_column_count: true,
      relax_quotes: true,
      // Lets a quoted cell follow "a, ". With tabs it would swallow the delimiter.
      ltrim: delimiter !== "\t",
      to: path ? -1 : HEAD_ROWS,
      skip_empty_lines: true,
      ignore_last_delimiters: MAX_COLUMNS + 1,
      on_record(record: string[], { lines, empty_lines }): null {
        line += empty_lines - skipped;
        skipped = empty_lines;
        if (path && record.length > MAX_COLUMNS) throw fileError(path, line, TOO_WIDE);
        const cells = record.map((cell) => cell.trim());
        if (cells.some((cell) => cell !== "")) visit({ line, cells });
        line = lines + 1;
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const problem = error.code === "CSV_QUOTE_NOT_CLOSED" ? UNCLOSED : error.message;
    if (path) throw fileError(path, line + Number(error.empty_lines ?? skipped) - skipped, problem);
  }
}

const UNCLOSED = "a quote opens in this row and never closes.";
const TOO_WIDE = `this row has more than ${count(MAX_COLUMNS, "cell")}. Check that the file has its line breaks.`;

/**
 * Finds the delimiter and the header, below any title rows. `pickHeader` chooses among the first rows as one
 * delimiter splits them; the delimiter under which the most rows are as wide as their header wins.
 */
export function findLayout(
  text: string,
  pickHeader: (rows: readonly CsvRow[]) => CsvRow | undefined,
): CsvLayout | undefined {
  const declared = /^"?sep=(.)"?\n/i.exec(text)?.[1];
  const layouts = (declared ? [declared] : DELIMITERS).flatMap((delimiter) => {
    const rows: CsvRow[] = [];
    visitRows(text.slice(0, 2 ** 20), delimiter, (row) => rows.push(row));
    const header = pickHeader(declared ? rows.slice(1) : rows);
    if (!header) return [];
    const width = header.cells.length;
    const agreeing = width > 1 ? rows.filter(({ cells }) => cells.length === width).length : 0;
    const place = rows.indexOf(header);
    return [{ delimiter, header, above: rows.slice(declared ? 1 : 0, place), below: rows.slice(place + 1), agreeing }];
  });
  return layouts.sort((a, b) => b.agreeing - a.agreeing || filled(b.header) - filled(a.header))[0];
}

export function filled(row: CsvRow): number {
  return row.cells.filter((cell) => cell !== "").length;
}

/** Visits the rows below the header. A row with more cells than the header is refused, since some would be lost. */
export function visitBody(path: string, text: string, layout: CsvLayout, visit: (row: CsvRow) => void): void {
  const { delimiter, header } = layout;
  const width = header.cells.length;
  const check = (row: CsvRow): void => {
    if (row.line <= header.line || repeatsHeader(header.cells, row.cells)) return;
    if (row.cells.slice(width).some((cell) => cell !== "")) {
      const advice = `Put double quotes around text that contains ${JSON.stringify(delimiter)}.`;
      throw fileError(path, row.line, `this row has ${row.cells.length} cells and the header ${width}. ${advice}`);
    }
    visit(row);
  };
  visitRows(text, delimiter, check, path);
}

/** As where exports were joined. Under a single name, the same word may as well be a value. */
export function repeatsHeader(names: readonly string[], cells: readonly string[]): boolean {
  return names.length > 1 && names.every((name, i) => cells[i] === name);
}
