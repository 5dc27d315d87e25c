import { extname } from "node:path";
import { isRecord } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import { fileError, lineFinder, readTextFile, type SizeLimit } from "../files/text-file.js";
import { ANY_RECORDS, type ItemLimit, tooManyItems } from "./bounds.js";
import { fieldKey } from "./csv-table.js";
import { type DataFile, type DataPath, jsonFile, parseYaml } from "./data-file.js";
import { JsonPart } from "./json-part.js";
import { type TableFormat, visitCsv, visitWorkbook } from "./table-records.js";

/** One item of a list in any format: a YAML or JSON object, a line of JSON Lines, a row of a sheet. */
export interface FileRecord extends DataFile {
  readonly value: Readonly<Record<string, unknown>>;
  /** For a row of a table: its columns' names, also those of its empty cells. */
  readonly header?: readonly string[];
  /** The whole file's object, where the list stands under one of its keys. */
  readonly parent?: FileRecord | undefined;
}

export interface RecordFormat extends TableFormat {
  /** The key that holds the list, where a YAML or JSON file is not the list itself. Null: whichever does. */
  readonly listKey: string | null;
  /** If given, a line of JSON Lines that cannot be read is passed over, and told here. */
  readonly onBadLine?: (error: InputError) => void;
}

type Limited = RecordFormat & { readonly items: ItemLimit };
type Visit = (record: FileRecord) => void;

export async function readRecords(path: string, format: RecordFormat, limit: SizeLimit): Promise<FileRecord[]> {
  const records: FileRecord[] = [];
  await visitRecords(path, format, limit, (record) => records.push(record));
  return records;
}

/** Gives one record at a time, so that a caller need not hold them all. */
export async function visitRecords(path: string, given: RecordFormat, limit: SizeLimit, visit: Visit): Promise<void> {
  const format = { items: ANY_RECORDS, ...given };
  const extension = extname(path).toLowerCase();
  if (extension === ".xlsx") return void (await visitWorkbook(path, format, limit, visit));
  const text = readTextFile(path, limit);
  if (text.trim() === "") throw fileError(path, null, "the file is empty.");
  if (extension === ".csv" || extension === ".tsv") visitCsv(path, text, format, visit);
  else for (const record of textRecords(path, extension, text, format)) visit(record);
}

function textRecords(path: string, extension: string, text: string, format: Limited): Iterable<FileRecord> {
  if (extension === ".yaml" || extension === ".yml") return yamlRecords(parseYaml(path, text, format.items), format);
  if (![".json", ".jsonl", ".ndjson", ".log"].includes(extension)) {
    throw fileError(path, null, "unknown format. The name must end in .yaml, .json, .jsonl, .csv or .xlsx.");
  }
  // People save JSON Lines as .json and the reverse, so the content decides.
  const [[first] = [""], second] = filledLines(text);
  const hasList =
    format.listKey === null
      ? !second && first.startsWith("{")
      : new RegExp(`"${format.listKey}"\\s*:\\s*\\[`).test(first);
  const isLine = first.startsWith("{") && /\},?$/.test(first.slice(-2));
  const isWhole = first.startsWith("[") || first === "{" || hasList || (extension === ".json" && !isLine);
  return isWhole ? jsonRecords(path, text, format) : lineRecords(path, text, format);
}

export function csvRecords(path: string, text: string, format: TableFormat): FileRecord[] {
  const records: FileRecord[] = [];
  visitCsv(path, text, format, (record) => records.push(record));
  return records;
}

/** Each sheet that has the header, and the names of those that do not. */
export async function workbookRecords(
  path: string,
  format: TableFormat,
  limit: SizeLimit,
): Promise<{ sheets: { sheet: string; records: FileRecord[] }[]; skipped: string[] }> {
  const sheets: { sheet: string; records: FileRecord[] }[] = [];
  const skipped = await visitWorkbook(path, format, limit, (record, sheet) => {
    if (sheets.at(-1)?.sheet !== sheet) sheets.push({ sheet, records: [] });
    sheets.at(-1)?.records.push(record);
  });
  return { sheets, skipped };
}

/** Each line that is neither blank nor a comment, with its offset. */
function* filledLines(text: string): Generator<[string, number]> {
  for (const { 0: line, index } of text.matchAll(/\S[^\n]*/g))
    if (!/^(#|\/\/)/.test(line)) yield [line.trimEnd(), index];
}

function* lineRecords(path: string, text: string, { items, onBadLine }: Limited): Generator<FileRecord> {
  let lines = 0;
  for (const _ of filledLines(text)) if (++lines > items.count) throw tooManyItems(path, items);
  const lineOf = lineFinder(text);
  for (const [content, offset] of filledLines(text)) {
    try {
      yield recordAt(
        jsonFile(path, JsonPart.of(path, content.endsWith(",") ? content.slice(0, -1) : content, lineOf(offset))),
        [],
      );
    } catch (error) {
      if (!onBadLine || !(error instanceof InputError)) throw error;
      onBadLine(error);
    }
  }
}

function* jsonRecords(path: string, text: string, format: Limited): Generator<FileRecord> {
  const root = JsonPart.of(path, text);
  const parts = root.parts(format.items);
  const isList = parts.has(0) || (parts.size === 0 && Array.isArray(root.value()));
  const holdsRecords = (name: string): boolean => /^\[\s*\{/.test(parts.get(name)?.text ?? "");
  const key = isList ? undefined : listKeyAmong([...parts.keys()].map(String), format, holdsRecords);
  if (!isList && key === undefined && format.listKey === null) return yield recordAt(jsonFile(path, root), []);
  const list = isList ? root : parts.get(key ?? "");
  if (!list || !(isList || list.text.startsWith("["))) throw noList(path, (list ?? root).line, format);
  const items = list.parts(format.items).values();
  const beside = isList ? [] : [...parts].map(([name, part]) => [name, part === list ? [] : part.value()]);
  const parent = isList ? undefined : recordAt(jsonFile(path, root, Object.fromEntries(beside)), []);
  for (const item of items) yield { ...recordAt(jsonFile(path, item), []), parent };
}

function yamlRecords(file: DataFile, format: Limited): FileRecord[] {
  if (Array.isArray(file.value)) return file.value.map((item, i) => recordAt(file, [i], item));
  const fields = isRecord(file.value) ? file.value : {};
  const key = listKeyAmong(
    Object.keys(fields),
    format,
    (name) => Array.isArray(fields[name]) && isRecord(fields[name][0]),
  );
  if (key === undefined && format.listKey === null) return [recordAt(file, [])];
  const list = fields[key ?? ""];
  if (!Array.isArray(list)) throw noList(file.path, file.lineAt([key ?? ""]), format);
  // An alias can bring in a list that was not counted.
  if (list.length > format.items.count) throw tooManyItems(file.path, format.items);
  const parent = recordAt(file, []);
  return list.map((item, i) => ({ ...recordAt(file, [key ?? "", i], item), parent }));
}

/** Where any key may hold the list, an object that has a record's own fields is one record, whatever lists it has. */
function listKeyAmong(
  keys: readonly string[],
  { listKey, headerNames }: RecordFormat,
  holdsRecords: (key: string) => boolean,
): string | undefined {
  if (listKey !== null) return keys.find((key) => fieldKey(key) === listKey);
  const lists = keys.filter(holdsRecords);
  const isField = (key: string): boolean => headerNames.some((name) => fieldKey(name) === fieldKey(key));
  // A page of results may repeat the query that was sent, or carry a message.
  const named = lists.find((key) => /^(data|results|items|records|rows|runs|traces|examples)$/i.test(key));
  return keys.some((key) => isField(key) && !(named && /^(query|message|text)$/i.test(key)))
    ? undefined
    : (named ?? lists[0]);
}

function noList(path: string, line: number, { listKey }: RecordFormat): Error {
  return fileError(path, line, `expected a list, or "${listKey}" with a list under it.`);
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
