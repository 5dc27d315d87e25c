import { groupBy } from "../../core/collections.js";
import { fileError, type SizeLimit } from "../files/text-file.js";
import { ANY_RECORDS, type ItemLimit, tooManyItems } from "./bounds.js";
import { type CsvRow, fieldKey, filled, findLayout, HEAD_ROWS, visitBody } from "./csv-table.js";
import type { DataFile } from "./data-file.js";
import type { SheetRow } from "./workbook.js";

export interface TableFormat {
  /** A header has one of these names. The first is the one that messages give. */
  readonly headerNames: readonly string[];
  /** Tells a header that has none of those. */
  readonly isHeader?: (names: readonly string[]) => boolean;
  /** Whether a column of this name is used. By default each is. */
  readonly isRead?: (name: string) => boolean;
  readonly items?: ItemLimit;
}

/** A row's cells by their columns' names. Empty cells are left out, so they read like fields that were not given. */
export interface RowRecord extends DataFile {
  readonly value: Readonly<Record<string, string>>;
  readonly header: readonly string[];
}

export function visitCsv(path: string, text: string, format: TableFormat, visit: (record: RowRecord) => void): void {
  const layout = findLayout(text, (rows) => pickHeader(rows, format));
  if (!layout) throw noHeader(path, format);
  const toRecord = recordMaker(path, [...layout.header.cells.entries()], format);
  const { items = ANY_RECORDS } = format;
  let rows = 0;
  visitBody(path, text, layout, ({ line, cells }) => {
    if (++rows > items.count) throw tooManyItems(path, items);
    visit(toRecord(line, cells));
  });
}

/** Reads each sheet that has the header, and returns the names of the others. A record's `path` names its sheet. */
export async function visitWorkbook(
  path: string,
  format: TableFormat,
  limit: SizeLimit,
  visit: (record: RowRecord, sheet: string) => void,
): Promise<string[]> {
  const { openWorkbook } = await import("./workbook.js");
  const { items = ANY_RECORDS } = format;
  const skipped: string[] = [];
  let [found, count] = [false, 0];
  for (const { name, rows } of await openWorkbook(path, limit)) {
    const head: SheetRow[] = [];
    const rest = rows();
    for (let next = await rest.next(); !next.done; next = await rest.next())
      if (head.push(next.value) === HEAD_ROWS) break;
    const texts: CsvRow[] = head.map(({ line, cells }) => ({ line, cells: [...cells.values()] }));
    const picked = pickHeader(texts, format);
    const header = picked && head[texts.indexOf(picked)];
    if (!header) {
      if (head.length > 0) skipped.push(name);
      await rest.return();
      continue;
    }
    found = true;
    const toRecord = recordMaker(`${path}[${name}]`, [...header.cells], format);
    const read = ({ line, cells }: SheetRow): void => {
      const named = [...cells].filter(([column]) => header.cells.has(column));
      // A row with nothing under the header has only a stray cell, or a remark at the side.
      if (
        named.length === 0 ||
        (named.length > 1 && named.every(([column, cell]) => header.cells.get(column) === cell))
      )
        return;
      if (++count > items.count) throw tooManyItems(path, items);
      visit(toRecord(line, cells), name);
    };
    head.slice(head.indexOf(header) + 1).forEach(read);
    for await (const row of rest) read(row);
  }
  if (!found) throw noHeader(path, format);
  return skipped;
}

function pickHeader(rows: readonly CsvRow[], { headerNames, isHeader }: TableFormat): CsvRow | undefined {
  const wanted = headerNames.map(fieldKey);
  const isName = (cell: string): boolean => cell !== "" && cell.length < 200;
  const headers = rows.filter((row) => row.cells.some((cell) => isName(cell) && wanted.includes(fieldKey(cell))));
  // A title can be the very word that the header is known by.
  return headers.find((row) => filled(row) > 1) ?? headers[0] ?? rows.find((row) => isHeader?.(row.cells));
}

function noHeader(path: string, { headerNames }: TableFormat): Error {
  return fileError(path, 1, `no header row with a "${headerNames[0]}" column.`, "no_header");
}

type Cells = readonly string[] | ReadonlyMap<number, string>;

/** An export of a join has some names twice. That matters only where the column is used, and its two cells differ. */
function recordMaker(
  path: string,
  header: readonly [number, string][],
  { isRead = () => true }: TableFormat,
): (line: number, cells: Cells) => RowRecord {
  const names = new Map(header.filter(([, name]) => name !== ""));
  const twice = new Set(
    [...groupBy(names.values(), String)].flatMap(([name, same]) => (same.length > 1 && isRead(name) ? name : [])),
  );
  const fieldsOf = (line: number, cells: Cells): Record<string, string> => {
    const fields = new Map<string, string>();
    for (const [column, cell] of cells.entries()) {
      const name = names.get(column);
      if (name === undefined || cell === "") continue;
      if (!fields.has(name)) fields.set(name, cell);
      else if (twice.has(name) && fields.get(name) !== cell)
        throw fileError(
          path,
          line,
          `the header has "${name}" twice, and this row's two cells differ. Rename or remove one column.`,
        );
    }
    return Object.fromEntries(fields);
  };
  const headings = [...names.values()];
  return (line, cells) => {
    let value: Record<string, string> | undefined;
    return {
      path,
      header: headings,
      // Made when it is first used, since the file may yet prove too long.
      get value() {
        value ??= fieldsOf(line, cells);
        return value;
      },
      lineAt: () => line,
      sourceAt: () => undefined,
    };
  };
}
