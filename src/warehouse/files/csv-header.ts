import { unnamedColumn } from "../../core/names.js";
import { fileError } from "../../io/files/file-error.js";
import { type CsvLayout, type CsvRow, filled, findLayout } from "../../io/formats/csv-table.js";
import { FIGURE, MISSING } from "./csv-column.js";

// A name is never masked, and a row above the header is lost. So a first row is passed over only where the file shows why.

/** Leaves each line whole. */
const NO_DELIMITER = "\0";
/** How far below a first row with gaps a fuller header is looked for. */
const TITLE_ROWS = 4;

export interface TableLayout extends CsvLayout {
  /** `none`: the first row holds values, and `header` is made up. `guessed`: nothing shows that it holds names. */
  readonly names: "given" | "guessed" | "none";
}

/** The delimiter and the header of a table whose columns may have any names. */
export function findHeader(path: string, text: string): TableLayout {
  const layout = findLayout(text, pickHeader);
  if (!layout) throw fileError(path, null, "the file is empty. A table needs at least a header row.");
  const { header, above, below, delimiter } = layout;
  const [rival] = above.filter((row) => !isRemark(row) && !(filled(row) === 1 && row.cells.length > 1));
  if (!rival) return withNames(path, layout);
  const isSetApart = header.line > (above.at(-1)?.line ?? 0) + 1;
  const isTitle = isSetApart || headsFigures(header, below);
  const unsplit = below.filter(({ cells }) => cells.length === 1).length;
  const isOneColumn = rival.cells.length === 1 && (below.length > 0 ? unsplit * 2 > below.length : above.length > 1);
  if (isTitle && !isOneColumn) return withNames(path, layout);
  if (isOneColumn && !isTitle) {
    const rest = [...above, ...below].filter(({ line }) => line > rival.line);
    return withNames(path, { delimiter: NO_DELIMITER, header: rival, above: [], below: rest });
  }
  const ifHeader =
    rival.cells.length === 1
      ? `put double quotes around each cell that contains ${JSON.stringify(delimiter)}`
      : "give each column a name there";
  const problem = `either this row or line ${header.line} could be the header. If this one is, ${ifHeader}. If it is a title, delete it.`;
  throw fileError(path, rival.line, problem);
}

/** A comment, a Markdown fence, or a label and its text, such as `Run on:,Monday`. */
function isRemark(row: CsvRow): boolean {
  const [first = "", second = ""] = row.cells;
  return /^(# |\/\/ |```)/.test(first) || (filled(row) === 2 && first.endsWith(":") && /[^:?]$/.test(second));
}

/** The first row with several cells, unless it has gaps and a full row of names follows. */
function pickHeader(all: readonly CsvRow[]): CsvRow | undefined {
  const rows = all.filter((row) => !isRemark(row));
  const [first = rows[0], ...below] = rows.filter((row) => filled(row) > 1);
  const fullest = Math.max(0, ...below.map(filled));
  if (!first || filled(first) + (first.cells[0] === "" ? 1 : 0) >= fullest) return first;
  const isNames = (row: CsvRow): boolean => filled(row) === fullest && !row.cells.some((cell) => /^\W?\d/.test(cell));
  return below.slice(0, TITLE_ROWS).find(isNames) ?? first;
}

/** Whether a word stands over a column of numbers or dates, which shows that it is a name. */
function headsFigures(header: CsvRow, below: readonly CsvRow[]): boolean {
  return header.cells.some((name, i) => {
    const cells = below.map((row) => row.cells[i] ?? "").filter((cell) => cell !== "" && !MISSING.includes(cell));
    const isWord = /^\p{L}/u.test(name) && !MISSING.includes(name);
    return isWord && cells.length > 0 && cells.every((cell) => FIGURE.test(cell));
  });
}

/** An email address, a date, and a phone or card number. */
const VALUES = [/^[^\s@]+@[^\s@]+\.\w+$/, /^\d{1,4}[-/.]\d\d?[-/.]\d{2,4}(?!\d)/, /^(?!\d{4} ?-)\+?[\d ()-]{9,}$/];
const NUMBER = /^-?[$€£¥]?\d+(?:[.,]\d+)?$/;
/** A year, perhaps with its month and day. */
const PERIOD = /^(?:19|20)\d\d(?:\.?[01]\d(?:[0-3]\d)?)?$/;

/** A first row that is like those below it is data. Periods, and numbers in even steps, may still head columns of numbers. */
function withNames(path: string, layout: CsvLayout): TableLayout {
  const { cells: names, line } = layout.header;
  const rows = layout.below.filter(({ cells }) => cells.join() !== names.join());
  const isSeries = inEvenSteps(names.filter((name) => NUMBER.test(name)).map((name) => Number(name.replace(",", "."))));
  const holdsValues = names.some((name, i) => {
    const cells = rows.map((row) => row.cells[i] ?? "");
    const both = (pattern: RegExp): boolean => pattern.test(name) && cells.some((cell) => pattern.test(cell));
    if (PERIOD.test(name)) return cells.length > 0 && cells.every((cell) => PERIOD.test(cell));
    // A survey's column has its own name or nothing, and a list of columns may have `name` under `name`.
    const recurs = /\p{Lu}/u.test(name) && cells.includes(name) && !cells.includes("");
    return recurs || VALUES.some(both) || (!isSeries && both(NUMBER));
  });
  if (!holdsValues) return { ...layout, names: isLikeBody(names, rows) ? "guessed" : "given" };
  if (layout.above.every((row) => isRemark(row) || filled(row) === 1))
    return { ...layout, header: { line: line - 1, cells: names.map((_, i) => unnamedColumn(i)) }, names: "none" };
  // The rows above would be lost, and may be data too.
  const problem = "this row holds values, and not the columns' names. Put a header row above it";
  throw fileError(path, line, `${problem}, or if these are names, make them unlike the cells below.`);
}

/** Whether nothing in its spelling sets a row of words apart, as `city` is from `Leeds`, or any word from a number. */
function isLikeBody(names: readonly string[], rows: readonly CsvRow[]): boolean {
  const look = (cell: string): string =>
    cell
      .replace(/\p{Lu}+/gu, "A")
      .replace(/\p{Ll}+/gu, "a")
      .replace(/\d+/g, "0");
  return names.every((name, i) => rows.some(({ cells }) => look(cells[i] ?? "") === look(name)));
}

function inEvenSteps(numbers: readonly number[]): boolean {
  const steps = numbers.slice(1).map((number, i) => (number - (numbers[i] ?? 0)).toFixed(6));
  return steps.length > 1 && new Set(steps).size === 1 && Number(steps[0]) > 0;
}
