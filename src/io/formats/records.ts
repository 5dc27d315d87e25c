import { extname } from "node:path";
import { isRecord } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import { fileError } from "../files/file-error.js";
import { lineFinder, readTextFile, type SizeLimit } from "../files/text-file.js";
import { ANY_RECORDS, itemCounter, tooManyItems } from "./bounds.js";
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

interface RecordFormat extends TableFormat {
  /** The key that holds the list, where a YAML or JSON file is not the list itself. Null: whichever does. */
  readonly listKey: string | null;
  /** If given, a line of JSON Lines that cannot be read is passed over, and told here. */
  readonly onBadLine?: (error: InputError) => void;
}

type Visit = (record: FileRecord) => void;

export async function readRecords(path: string, format: RecordFormat, limit: SizeLimit): Promise<FileRecord[]> {
  const records: FileRecord[] = [];
  await visitRecords(path, format, limit, (record) => records.push(record));
  return records;
}

/** Gives one record at a time, so that a caller need not hold them all. */
export async function visitRecords(path: string, format: RecordFormat, limit: SizeLimit, visit: Visit): Promise<void> {
  const extension = extname(path).toLowerCase();
  if (extension === ".xlsx") return void (await visitWorkbook(path, format, limit, visit));
  visitTextRecords(path, readTextFile(path, limit), format, visit);
}

/** The end of `path` says which format the text has. */
export function visitTextRecords(path: string, text: string, format: RecordFormat, visit: Visit): void {
  const extension = extname(path).toLowerCase();
  if (text.trim() === "") throw fileError(path, null, "the file is empty.");
  if (extension === ".csv" || extension === ".tsv") visitCsv(path, text, format, visit);
  else for (const record of textRecords(path, extension, text, format)) visit(record);
}

function textRecords(path: string, extension: string, text: string, format: RecordFormat): Iterable<FileRecord> {
  if (extension === ".yaml" || extension === ".yml") return yamlRecords(path, text, format);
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

function* lineRecords(path: string, text: string, { items, onBadLine }: RecordFormat): Generator<FileRecord> {
  const countLine = itemCounter(path, items);
  for (const _ of filledLines(text)) countLine();
  const lineOf = lineFinder(text);
  for (const [content, offset] of filledLines(text)) {
    try {
      const json = content.endsWith(",") ? content.slice(0, -1) : content;
      yield recordAt(jsonFile(path, JsonPart.of(path, json, lineOf(offset))));
    } catch (error) {
      if (!onBadLine || !(error instanceof InputError)) throw error;
      onBadLine(error);
    }
  }
}

function* jsonRecords(path: string, text: string, format: RecordFormat): Generator<FileRecord> {
  const { items = ANY_RECORDS } = format;
  const root = JsonPart.of(path, text);
  const parts = root.parts(items);
  if (parts.has(0) || (parts.size === 0 && Array.isArray(root.value()))) {
    for (const item of parts.values()) yield recordAt(jsonFile(path, item));
    return;
  }
  // How each value starts tells enough, and the list is never built whole.
  const start = ({ text: own }: JsonPart): unknown => (/^\[\s*\{/.test(own) ? [{}] : own.startsWith("[") && []);
  const outline = Object.fromEntries([...parts].map(([name, part]) => [name, start(part)]));
  const key = listKeyIn(jsonFile(path, root, outline), format);
  const list = key === undefined ? undefined : parts.get(key);
  if (!list) return yield recordAt(jsonFile(path, root));
  const listed = list.parts(items).values();
  const beside = [...parts].map(([name, part]) => [name, part === list ? [] : part.value()]);
  const parent = recordAt(jsonFile(path, root, Object.fromEntries(beside)));
  for (const item of listed) yield { ...recordAt(jsonFile(path, item)), parent };
}

function yamlRecords(path: string, text: string, { items = ANY_RECORDS, ...format }: RecordFormat): FileRecord[] {
  const file = parseYaml(path, text, items);
  if (Array.isArray(file.value)) return file.value.map((item, i) => recordAt(file, [i], item));
  const key = listKeyIn(file, format);
  const parent = recordAt(file);
  if (key === undefined) return [parent];
  const list = parent.value[key] as unknown[];
  // An alias can bring in a list that was not counted.
  if (list.length > items.count) throw tooManyItems(path, items);
  return list.map((item, i) => ({ ...recordAt(file, [key, i], item), parent }));
}

/** The key that the records are listed under. Undefined where the file is itself one record. */
function listKeyIn({ path, value, lineAt }: DataFile, { listKey, headerNames }: RecordFormat): string | undefined {
  const fields = isRecord(value) ? value : {};
  const keys = Object.keys(fields);
  if (listKey !== null) {
    const key = keys.find((name) => fieldKey(name) === listKey) ?? "";
    if (Array.isArray(fields[key])) return key;
    throw fileError(path, lineAt([key]), `expected a list, or "${listKey}" with a list under it.`);
  }
  const lists = keys.filter((key) => Array.isArray(fields[key]) && isRecord(fields[key][0]));
  const named = lists.find((key) => /^(data|results|items|records|rows|runs|traces|examples)$/i.test(key));
  // An object that has a record's own fields is one record, whatever lists it has. A page of results may still repeat
  // the query that was sent, or carry a message.
  const isField = (key: string): boolean =>
    headerNames.some((name) => fieldKey(name) === fieldKey(key)) && !(named && /^(query|message|text)$/i.test(key));
  return keys.some(isField) ? undefined : (named ?? lists[0]);
}

export function recordAt(file: DataFile, base: DataPath = [], value: unknown = file.value): FileRecord {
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
