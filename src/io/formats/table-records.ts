import { fileError } from "../files/file-error.js";
import type { SizeLimit } from "../files/text-file.js";
import { type ItemLimit, itemCounter } from "./bounds.js";
import { fieldKey, findLayout, HEAD_ROWS, repeatsHeader, visitBody } from "./csv-table.js";
import type { DataFile } from "./data-file.js";
import type { SheetRow } from "./workbook.js";

export interface TableFormat {
  /** A header has one of these names. The first is the one that messages give. */
  readonly headerNames: readonly string[];
  /** Tells a header that has none of those. */
  readonly isHeader?: (names: readonly string[]) => boolean;
  /** Whether a column of this name is used. */
  readonly isRead: (name: string) => boolean;
  readonly items?: ItemLimit;
}

/** A row's cells by their columns' names. Empty cells are left out, so they read like fields that were not given. */
export interface RowRecord extends DataFile {
  readonly value: Readonly<Record<string, string>>;
  readonly header: readonly string[];
}

type Cells = readonly string[] | ReadonlyMap<number, string>;

export function visitCsv(path: string, text: string, format: TableFormat, visit: (record: RowRecord) => void): void {
  const layout = findLayout(text, (rows) => pickHeader(rows, format));
  if (!layout) throw noHeader(path, format);
  const [toRecord, countRow] = [recordMaker(path, layout.header.cells, format), itemCounter(path, format.items)];
  visitBody(path, text, layout, ({ line, cells }) => {
    countRow();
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
  const countRow = itemCounter(path, format.items);
  const skipped: string[] = [];
  let found = false;
  for (const { name, rows } of await openWorkbook(path, limit)) {
    const head: SheetRow[] = [];
    const rest = rows();
    for (let next = await rest.next(); !next.done; next = await rest.next())
      if (head.push(next.value) === HEAD_ROWS) break;
    const header = pickHeader(head, format);
    if (!header) {
      if (head.length > 0) skipped.push(name);
      await rest.return();
      continue;
    }
    found = true;
    const toRecord = recordMaker(`${path}[${name}]`, header.cells, format);
    const read = ({ line, cells }: SheetRow): void => {
      const columns = [...cells.keys()].filter((column) => header.cells.has(column));
      const under = (row: SheetRow["cells"]): string[] => columns.map((column) => row.get(column) ?? "");
      // A row with nothing under the header has only a stray cell, or a remark at the side.
      if (columns.length === 0 || repeatsHeader(under(header.cells), under(cells))) return;
      countRow();
      visit(toRecord(line, cells), name);
    };
    head.slice(head.indexOf(header) + 1).forEach(read);
    for await (const row of rest) read(row);
  }
  if (!found) throw noHeader(path, format);
  return skipped;
}

function pickHeader<Row extends { readonly cells: Cells }>(rows: readonly Row[], format: TableFormat): Row | undefined {
  const wanted = format.headerNames.map(fieldKey);
  const namesIn = ({ cells }: Row): string[] => [...cells.values()].filter((cell) => cell !== "");
  const headers = rows.filter((row) =>
    namesIn(row).some((name) => name.length < 200 && wanted.includes(fieldKey(name))),
  );
  // A title can be the very word that the header is known by.
  const known = headers.find((row) => namesIn(row).length > 1) ?? headers[0];
  return known ?? rows.find((row) => format.isHeader?.(namesIn(row)));
}

function noHeader(path: string, { headerNames }: TableFormat): Error {
  return fileError(path, 1, `no header row with a "${headerNames[0]}" column.`, "no_header");
}

/** An export of a join has some names twice. That matters only where the column is used, and its two cells differ. */
function recordMaker(path: string, header: Cells, format: TableFormat): (line: number, cells: Cells) => RowRecord {
  const names = new Map([...header.entries()].filter(([, name]) => name !== ""));
  const isRead = new Map([...names.values()].map((name) => [name, format.isRead(name)]));
  const fieldsOf = (line: number, cells: Cells): Record<string, string> => {
    const fields = new Map<string, string>();
    for (const [column, cell] of cells.entries()) {
      const name = names.get(column);
      if (name === undefined || cell === "") continue;
      if (!fields.has(name)) fields.set(name, cell);
      else if (isRead.get(name) && fields.get(name) !== cell) {
        const problem = `the header has "${name}" twice, and this row's two cells differ. Rename or remove one column.`;
        throw fileError(path, line, problem);
      }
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
