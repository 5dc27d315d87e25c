import { basename } from "node:path";
import { stringify } from "yaml";
import { z } from "zod";
import { type DataFile, validate } from "../../io/formats/data-file.js";
import type { Catalog } from "../catalog.js";
import { CHECK_FIELDS, declaredCheck } from "../declared-checks.js";
import { type Entry, placeIn } from "./entry.js";

// Metamend's own format: what `catalog export` writes and `catalog show --json` prints.

const name = z.union([z.string(), z.bigint().transform(String)], "expected text").pipe(z.string().trim().min(1));
const trimmed = z.string().trim();
const text = trimmed.nullish().transform((value) => value ?? "");
/** A blank one deletes the text, and one that is left out says nothing of it. */
const description = trimmed
  .nullable()
  .transform((value) => value ?? "")
  .optional();
const listOf = <T>(item: z.ZodType<T>) => z.preprocess((items) => items ?? [], z.array(item));
const names = z.preprocess((value) => (typeof value === "string" ? [value] : value), listOf(name));

const declared = z.array(z.strictObject({ about: name, text: name }), "expected a list").optional();

const column = z.strictObject({ name, type: text, description, declared, tags: names, terms: names });
const foreignKey = z.strictObject({ columns: names, table: name, references: names });
const query = z.strictObject({ name: text, description: text, sql: name });
const table = z.strictObject({
  name,
  /** In an export from DataHub. It is not imported. */
  urn: text,
  kind: z.enum(["table", "view"]).optional(),
  description,
  declared,
  owners: names,
  tags: names,
  terms: names,
  columns: listOf(column),
  primaryKey: names,
  foreignKeys: listOf(foreignKey),
  queries: listOf(query),
  checks: z.array(declaredCheck, "expected a list").optional(),
});
const term = z.strictObject({ name, definition: text });
const document = z.strictObject({ title: name, text, tables: names });
const catalog = z.strictObject({ tables: listOf(table), terms: listOf(term), documents: listOf(document) });
const known = [catalog, table, column, foreignKey, query, term, document]
  .flatMap(({ shape }) => Object.keys(shape))
  .concat(CHECK_FIELDS);

export function catalogFileEntries(file: DataFile): Entry[] {
  const { tables, terms, documents } = validate(file, catalog, { noun: "field", known });
  // An export gives every table's kind, which nobody needs to write by hand.
  const format = tables.length > 0 && tables.every(({ kind }) => kind) ? "export" : "file";
  const origin = { format, name: basename(file.path) } as const;
  const at = (...where: PropertyKey[]) => ({ ...placeIn(file, ...where), origin });
  return [
    ...tables.flatMap(({ name: table, kind, columns, urn: _, ...facts }, i): Entry[] => [
      { ...at("tables", i), about: "asset", table, column: null, type: kind, ...facts },
      ...columns.map(({ name: column, ...rest }, j): Entry => {
        return { ...at("tables", i, "columns", j), about: "asset", table, column, ...rest };
      }),
    ]),
    ...terms.map((item, i): Entry => ({ ...at("terms", i), about: "term", ...item })),
    ...documents.map((item, i): Entry => ({ ...at("documents", i), about: "document", ...item })),
  ];
}

export function toCatalogFile(value: Catalog): string {
  const isBlank = (item: unknown): boolean => item === "" || (Array.isArray(item) && item.length === 0);
  const withoutBlanks = (key: unknown, item: unknown): unknown =>
    !/^(tables|\d+)$/.test(String(key)) && isBlank(item) ? undefined : item;
  return stringify(value, withoutBlanks, { aliasDuplicateObjects: false, lineWidth: 120 });
}
