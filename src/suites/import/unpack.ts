import { isRecord } from "../../core/collections.js";
import { MAX_DEPTH } from "../../io/formats/bounds.js";
import { fieldKey } from "../../io/formats/csv-table.js";
import { quickParse } from "../../io/formats/data-file.js";

export type Fields = Readonly<Record<string, unknown>>;

/** The records that one item of a log stands for, with the JSON inside their strings read. */
export function unpackRecords(given: Fields): Fields[] {
  const record = unpackFields(given, MAX_DEPTH);
  // Vanna's server wraps its training data so.
  if (record.type === "df" && Array.isArray(record.df)) return record.df.filter(isRecord);
  // pandas writes a table to JSON column by column, each with its cells by row number.
  const columns = Object.entries(record);
  const byRow = columns.flatMap(([name, cells]) => (isRecord(cells) ? { name, cells } : []));
  const rows = Object.keys(byRow[0]?.cells ?? {});
  if (byRow.length < columns.length || rows.length === 0 || !rows.every((row) => /^\d+$/.test(row))) return [record];
  return rows.map((row) => Object.fromEntries(byRow.map(({ name, cells }) => [name, cells[row]])));
}

function unpackFields(record: Fields, room: number): Fields {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, unpack(value, room - 1)]));
}

/** Langfuse writes an input as JSON in a string, and in its CSV that string as JSON again. */
function unpack(value: unknown, room: number): unknown {
  if (room <= 0) return null;
  if (Array.isArray(value)) return value.map((item) => unpack(item, room - 1));
  if (isRecord(value)) return unpackFields(value, room);
  if (typeof value !== "string" || !/^\s*["[{]/.test(value) || !/["\]}]/.test(value.trimEnd().slice(-1))) return value;
  try {
    return unpack(quickParse("", /^[[{(\s]*'/.test(value) ? fromPython(value) : value), room - 1);
  } catch {
    return value;
  }
}

const PYTHON: Readonly<Record<string, string>> = {
  None: "null",
  nan: "null",
  True: "true",
  False: "false",
  "(": "[",
  ")": "]",
};

/** pandas writes a dictionary to CSV as Python prints it. */
function fromPython(text: string): string {
  return text.replace(/'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*"|\w+|[()]/g, (token) => {
    if (!/^['"]/.test(token)) return PYTHON[token] ?? token;
    const escapes: Record<string, string> = { '"': '\\"', "\\'": "'", "\\x": "\\u00" };
    return `"${token.slice(1, -1).replace(/\\.|"/g, (mark) => escapes[mark] ?? mark)}"`;
  });
}

function isGiven(value: unknown): boolean {
  if (Array.isArray(value)) return value.length > 0;
  return typeof value === "string" ? value.trim() !== "" : value !== undefined && value !== null;
}

/** The first of these fields that is given. The same tool writes `traceId` in one export and `trace_id` in another. */
export function reader(record: Fields): (...names: string[]) => unknown {
  const byKey = new Map(Object.entries(record).map(([name, value]) => [fieldKey(name), value]));
  return (...names) => names.map((name) => byKey.get(fieldKey(name))).find(isGiven);
}

export function asText(value: unknown): string | undefined {
  if (Array.isArray(value)) return value.flatMap((item) => asText(item) ?? []).join() || undefined;
  return isGiven(value) && !isRecord(value) ? String(value).trim() : undefined;
}
