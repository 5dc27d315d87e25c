import { findTarget } from "../catalog/catalog.js";
import type { Code, Filter } from "../claims/rows.js";
import { hasName, hasValue } from "../claims/text.js";
import { unique } from "../core/collections.js";
import { findNamed, type Target } from "../core/names.js";
import { isKey, type TypeFamily, typeFamily } from "../core/schema.js";
import type { Condition } from "../sql/atoms/conditions.js";
import { valuesOf } from "../sql/atoms/predicates.js";
import type { Reading } from "../sql/atoms/reading.js";
import { type Column, type ColumnRef, literalOf, sameColumn, write } from "../sql/atoms/term.js";
import type { Literal } from "../sql/quoting.js";
import { identifies, isNamedFor } from "./language/names.js";
import type { Phrase } from "./language/phrases.js";
import type { Case, Lacked, Suspect } from "./rule.js";

// What the rules ask of a case again and again.

export function reads({ tables }: Reading, table: string): boolean {
  return tables.some((source) => source.table === table);
}

export function uses({ uses: all }: Reading, ref: ColumnRef): boolean {
  return all.some(({ column }) => sameColumn(column, ref));
}

export function refOf({ table, column }: ColumnRef): ColumnRef {
  return { table, column };
}

/** Undefined unless both the warehouse and the catalog have the column. */
export function familyOf(
  { schema, catalog }: Pick<Case, "schema" | "catalog">,
  ref: ColumnRef,
): TypeFamily | undefined {
  const found = findNamed(findNamed(schema, ref.table)?.columns ?? [], ref.column);
  return found && findTarget(catalog, ref) && typeFamily(found.type);
}

export function isKeyColumn({ schema }: Pick<Case, "schema">, { table, column }: ColumnRef): boolean {
  const found = findNamed(schema, table);
  return found !== undefined && isKey(found, column);
}

/** Whether it is the key of a table with personal values, or refers to one, by a declared key or by its name. */
export function identifiesPeople({ schema, privacy }: Pick<Case, "schema" | "privacy">, ref: ColumnRef): boolean {
  const own = findNamed(schema, ref.table);
  const parents = (own?.foreignKeys ?? []).flatMap(({ columns, table }) => (columns.includes(ref.column) ? table : []));
  const tables = schema.filter(
    (table) =>
      parents.includes(table.name) ||
      (table === own && own.primaryKey.join() === ref.column) ||
      (identifies(ref) !== undefined && isNamedFor(table.name, identifies(ref))),
  );
  return tables.some(({ name, columns }) =>
    columns.some((column) => privacy.standing(name, column.name) === "personal"),
  );
}

/** The columns that a query sets equal to this one. */
export function joinedTo({ joins }: Reading, ref: ColumnRef): Column[] {
  return joins.flatMap(({ pairs }) =>
    pairs.flatMap(({ columns: [a, b] }) => (sameColumn(a, ref) ? b : sameColumn(b, ref) ? a : [])),
  );
}

/** SQL that stands by itself, with each column under its table's name. */
export function standalone(
  { quote }: Pick<Case, "quote">,
  piece: { readonly sql: string; readonly columns: readonly Column[] },
): string | undefined {
  const sources = piece.columns.map(({ source }) => source);
  return write(piece, sources, quote);
}

/** Undefined where it cannot stand by itself, or where its constants may be personal. */
export function filterOf(failure: Pick<Case, "quote" | "privacy">, condition: Condition): Filter | undefined {
  const sql = standalone(failure, condition);
  const values = condition.constants.flatMap((constant) => literalOf(constant) ?? []);
  const isFlag = values.every(({ value }) => /^[01]$/.test(value));
  if (!sql || (!isFlag && condition.columns.some(({ table, column }) => failure.privacy.withholds(table, column))))
    return undefined;
  const columns = unique(condition.columns.map(({ column }) => column));
  return { sql, key: condition.key, columns, values, stored: codesIn(condition) };
}

/** The values that a condition compares a column with just as they are stored. A flag's, or an empty text, is no code. */
export function codesIn({ subject, test, sql }: Condition): Code[] {
  if (subject.kind !== "column" || subject.path.length > 0 || test.kind !== "in" || /\bI?LIKE\b/i.test(sql)) return [];
  return test.values.flatMap((value) => (/^[01]?$/.test(value.value) ? [] : { ...refOf(subject), value }));
}

/** The lacked conditions that no suspect accounts for. */
export function stillLacked({ lacked }: Case, found: readonly Suspect[]): Lacked[] {
  return lacked.filter(({ condition }) => !found.some(({ conditions }) => conditions?.includes(condition)));
}

/** The question's phrases that no suspect accounts for. */
export function freePhrases({ phrases }: Case, found: readonly Suspect[]): Phrase[] {
  return phrases.filter((phrase) => !found.some((suspect) => suspect.phrase === phrase));
}

/** Whether some suspect is about this column already. */
export function isClaimed(found: readonly Suspect[], ref: Target): boolean {
  return found.some(({ finding }) => finding.table === ref.table && finding.column === ref.column);
}

/** The clauses of the agent's assumptions that have one of these names or values. */
export function assumedAbout(
  { assumptions }: Case,
  names: readonly string[],
  values: readonly Literal[] = [],
): string[] {
  const isQuoted = (text: string, { type, value }: Literal): boolean =>
    type === "text" && hasValue(text, { type, value: `'${value.replaceAll("%", "")}'` });
  return assumptions
    .flatMap((text) => text.split(/; /))
    .filter((text) => names.some((name) => hasName(text, name)) || values.some((value) => isQuoted(text, value)));
}

export function valuesIn(conditions: readonly Condition[]): Literal[] {
  return conditions.flatMap(({ test }) => (test.kind === "range" ? [] : valuesOf(test)));
}
