import { extname } from "node:path";
import { isRecord } from "../core/collections.js";
import { InputError } from "../core/errors.js";
import { type CsvRow, fieldKey, filled, findLayout, visitBody } from "./csv-table.js";
import { type DataFile, type DataPath, parseJson, parseYaml } from "./data-file.js";
import { fileError, readTextFile, type SizeLimit } from "./text-file.js";
import { readWorkbook } from "./workbook.js";

/** One item of a list in any format: a YAML or JSON object, a line of JSON Lines, a row of a sheet. */
export interface FileRecord extends DataFile {
  readonly value: Readonly<Record<string, unknown>>;
  /** The whole file's object, where the list stands under one of its keys. */
  readonly parent?: FileRecord;
}

export interface RecordFormat {
  /** The key that holds the list, where a YAML or JSON file is not the list itself. Null: whichever does. */
  readonly listKey: string | null;
  /** A CSV header has one of these names. The first is the one that messages give. */
  readonly headerNames: readonly string[];
  /** If given, a line of JSON Lines that cannot be read is passed over, and told here. */
  readonly onBadLine?: (error: InputError) => void;
}

export async function readRecords(path: string, format: RecordFormat, limit: SizeLimit): Promise<FileRecord[]> {
  if (extname(path).toLowerCase() === ".xlsx") {
    return (await workbookRecords(path, format, limit)).sheets.flatMap(({ records }) => records);
  }
  const text = readTextFile(path, limit);
  if (text.trim() === "") throw fileError(path, null, "the file is empty.");
  const extension = extname(path).toLowerCase();
  if (extension === ".csv" || extension === ".tsv") return csvRecords(path, text, format);
  if (extension === ".yaml" || extension === ".yml") return listed(parseYaml(path, text), format);
  if (![".json", ".jsonl", ".ndjson", ".log"].includes(extension)) {
    throw fileError(path, null, "unknown format. The name must end in .yaml, .json, .jsonl, .csv or .xlsx.");
  }
  // People save JSON Lines as .json and the reverse, so the content decides.
  const lines = text.split("\n").map((content, i) => ({ content: content.trim(), line: i + 1 }));
  const items = lines.filter(({ content }) => content !== "" && !/^(#|\/\/)/.test(content));
  const first = items[0]?.content ?? "";
  const hasList =
    format.listKey === null
      ? extension === ".json" && items.length === 1
      : new RegExp(`"${format.listKey}"\\s*:\\s*\\[`).test(first);
  const wholeFile = first.startsWith("[") || first === "{" || hasList;
  if (wholeFile || (extension === ".json" && !/^\{.*\},?$/.test(first))) return listed(parseJson(path, text), format);
  return items.flatMap(({ content, line }) => {
    try {
      // A line's syntax tree is many times its size, so it is made again in the rare case that it is needed.
      const parse = (): DataFile => parseJson(path, content.replace(/,$/, ""), line);
      return recordAt({ path, value: parse().value, lineAt: () => line, sourceAt: (at) => parse().sourceAt(at) }, []);
    } catch (error) {
      if (!format.onBadLine || !(error instanceof InputError)) throw error;
      format.onBadLine(error);
      return [];
    }
  });
}

function listed(file: DataFile, { listKey }: RecordFormat): FileRecord[] {
  if (Array.isArray(file.value)) return file.value.map((item, i) => recordAt(file, [i], item));
  const entries = Object.entries(isRecord(file.value) ? file.value : {});
  const entry = entries.find(([key, item]) =>
    listKey === null ? Array.isArray(item) && isRecord(item[0]) : fieldKey(key) === listKey,
  );
  if (listKey === null && !entry) return [recordAt(file, [])];
  if (!entry || !Array.isArray(entry[1])) {
    throw fileError(file.path, file.lineAt([listKey ?? ""]), `expected a list, or "${listKey}" with a list under it.`);
  }
  const parent = recordAt(file, []);
  return entry[1].map((item, i) => ({ ...recordAt(file, [entry[0], i], item), parent }));
}

function recordAt(file: DataFile, base: DataPath, value: unknown = file.value): FileRecord {
  if (!isRecord(value)) throw fileError(file.path, file.lineAt(base), "expected an item with named fields.");
  return {
    path: file.path,
    value,
    lineAt: (at) => file.lineAt([...base, ...at]),
    sourceAt: (at) => file.sourceAt([...base, ...at]),
  };
}

type Headers = Pick<RecordFormat, "headerNames">;

export function csvRecords(path: string, text: string, format: Headers): FileRecord[] {
  const layout = findLayout(text, (rows) => pickHeader(rows, format));
  if (!layout) throw noHeader(path, format);
  const rows: CsvRow[] = [];
  visitBody(path, text, layout, (row) => rows.push(row));
  return rowRecords(path, layout.header, rows);
}

/** Each sheet that has the header, and the names of those that do not. A record's `path` names its sheet. */
export async function workbookRecords(
  path: string,
  format: Headers,
  limit: SizeLimit,
): Promise<{ sheets: { sheet: string; records: FileRecord[] }[]; skipped: string[] }> {
  const all = (await readWorkbook(path, limit)).map(({ sheet, rows }) => ({
    sheet,
    rows,
    header: pickHeader(rows.slice(0, 100), format),
  }));
  const sheets = all.flatMap(({ sheet, rows, header }) =>
    header
      ? {
          sheet,
          records: rowRecords(
            `${path}[${sheet}]`,
            header,
            rows.filter(({ line }) => line > header.line),
          ),
        }
      : [],
  );
  if (sheets.length === 0) throw noHeader(path, format);
  return { sheets, skipped: all.filter(({ header, rows }) => !header && rows.length > 0).map(({ sheet }) => sheet) };
}

function pickHeader(rows: readonly CsvRow[], { headerNames }: Headers): CsvRow | undefined {
  const wanted = headerNames.map(fieldKey);
  const headers = rows.filter((row) => row.cells.some((cell) => wanted.includes(fieldKey(cell))));
  // A title can be the very word that the header is known by.
  return headers.find((row) => filled(row) > 1) ?? headers[0];
}

function noHeader(path: string, { headerNames }: Headers): Error {
  return fileError(path, 1, `no header row with a "${headerNames[0]}" column.`, "no_header");
}

/** Empty cells are left out, so they read like fields that were not given. */
function rowRecords(path: string, { line: headerLine, cells: names }: CsvRow, rows: readonly CsvRow[]): FileRecord[] {
  const twice = names.find((name, i) => name !== "" && names.indexOf(name) < i);
  if (twice) throw fileError(path, headerLine, `the header has "${twice}" twice.`);
  return rows.map(({ line, cells }) => {
    const value = Object.fromEntries(names.flatMap((name, i) => (name && cells[i] ? [[name, cells[i]]] : [])));
    return { path, value, lineAt: () => line, sourceAt: () => undefined };
  });
}

/**
 * The record under its fields' own names. `fields` gives each field's other names; case, spaces and underscores
 * make no difference. Null counts as not given. What is no field is returned in `others`.
 */
export function nameFields(
  record: FileRecord,
  fields: Readonly<Record<string, readonly string[]>>,
): FileRecord & { readonly others: readonly string[] } {
  const given = Object.keys(record.value).map((name) => ({ name, key: fieldKey(name) }));
  const written = new Map<PropertyKey, string>();
  const known = new Set<string>();
  for (const field in fields) {
    for (const alias of [field, ...(fields[field] ?? [])]) {
      for (const { name, key } of given) {
        // Most of the pairs differ at once, and a large suite has millions of them.
        if (key[0] !== alias[0] || key !== alias.replaceAll("_", "")) continue;
        known.add(key);
        if (record.value[name] !== null && !written.has(field)) written.set(field, name);
      }
    }
  }
  const original = (at: DataPath): DataPath => at.map((key, i) => (i === 0 && written.get(key)) || key);
  return {
    path: record.path,
    value: Object.fromEntries([...written].map(([field, name]) => [field, record.value[name]])),
    others: given.filter(({ key }) => !known.has(key)).map(({ name }) => name),
    lineAt: (at) => record.lineAt(original(at)),
    sourceAt: (at) => record.sourceAt(original(at)),
  };
}
