import { appendSentence, oneLine } from "../../core/prose.js";
import { words } from "../../core/words.js";
import { fileError } from "../../io/files/file-error.js";
import { fieldKey } from "../../io/formats/csv-table.js";
import { type FileRecord, nameFields } from "../../io/formats/records.js";
import type { Entry } from "./entry.js";

/** Each field's other headers, best first. In BIRD's files `column_name` is a readable label. */
const FIELDS = {
  table: ["table_name", "original_table_name"],
  original_column_name: ["column", "column_name", "field", "field_name", "variable", "name"],
  label: ["display_name", "column_name"],
  description: ["column_description", "field_description", "definition", "comment", "meaning"],
  table_description: [],
  values: ["value_description", "allowed_values"],
  type: ["data_type", "data_format"],
  owners: ["owner"],
  tags: ["tag"],
  term: ["glossary_term", "terms"],
} as const;

const HEADERS = ["column", "original_column_name", ...FIELDS.original_column_name, "table", "table_name", "term"];

const READ = Object.entries(FIELDS).flat(2).map(fieldKey);

export const DICTIONARY_FORMAT = { headerNames: HEADERS, isRead: (name: string) => READ.includes(fieldKey(name)) };

/** A data dictionary: a row per column, table or term. With no table column, the file or sheet is named after its table. */
export function dictionaryEntries(records: readonly FileRecord[], ownName: string): Entry[] {
  const path = records[0]?.path ?? "";
  const rows = records.map((record) => nameFields(record, FIELDS));
  const has = (field: keyof typeof FIELDS): boolean => rows.some(({ value }) => field in value);
  const [unknown] = rows.flatMap(({ others }) => others);
  if (unknown && !(["description", "table_description", "values", "owners", "tags", "term"] as const).some(has)) {
    throw fileError(path, null, `no "description" column. If "${unknown}" holds the descriptions, rename it.`);
  }
  // A blank cell deletes a text, and a missing header says nothing of it.
  const headers = Object.fromEntries((records[0]?.header ?? []).map((header) => [header, ""]));
  const headed = records[0] ? nameFields({ ...records[0], value: headers }, FIELDS).value : {};
  const under = (field: keyof typeof FIELDS, text: string): string | undefined =>
    text || field in headed ? text : undefined;
  // In a sheet with merged cells, only a table's first row names it.
  let table = has("table") ? "" : ownName;
  return rows.flatMap((row): Entry[] => {
    const cell = (field: keyof typeof FIELDS): string => oneLine(String(row.value[field] ?? ""));
    const items = (field: keyof typeof FIELDS): string[] =>
      cell(field)
        .split(/\s*[,;]\s*/)
        .filter(Boolean);
    const at = { path, line: row.lineAt([]) };
    const column = cell("original_column_name");
    if (cell("term") && !column && !cell("table")) {
      return [{ ...at, about: "term", name: cell("term"), definition: cell("description") }];
    }
    table = cell("table") || table;
    if (!table) throw fileError(path, at.line, "this row names no table.");
    if (!column && !cell("table")) throw fileError(path, at.line, "this row names no column.");
    const asset = { ...at, about: "asset", table } as const;
    const description = under("description", describe(column, cell("label"), cell("description"), cell("values")));
    const ofTable = { description: under("table_description", cell("table_description")), owners: items("owners") };
    return [
      { ...asset, column: null, ...ofTable },
      { ...asset, column: column || null, type: cell("type"), description, tags: items("tags"), terms: items("term") },
    ];
  });
}

/** The label is kept only where it says more than the name and the description do. */
function describe(column: string, label: string, description: string, values: string): string {
  const said = new Set([...words(column), ...words(description)]);
  const parts = [words(label).every((word) => said.has(word)) ? "" : label, description];
  return [...parts, values === description ? "" : values].reduce(appendSentence, "");
}
