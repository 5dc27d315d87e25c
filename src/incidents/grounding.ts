import { type Catalog, findTarget, type Table } from "../catalog/catalog.js";
import type { Check } from "../catalog/checks.js";
import { unique } from "../core/collections.js";
import { RefusedError } from "../core/errors.js";
import { findNamed, findTable, type Target, targetName } from "../core/names.js";
import { list } from "../core/prose.js";
import type { Dialect } from "../core/schema.js";
import { readNames } from "../sql/atoms/names.js";
import { is, tokenize } from "../sql/tokens.js";

const ungrounded = (problem: string): RefusedError => new RefusedError("repair_ungrounded", problem);

/** What the work gives, or why it was refused. */
export function unlessRefused<T>(work: () => T): T | { readonly problem: string } {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof RefusedError)) throw error;
    return { problem: error.message };
  }
}

/** Refuses any of these names that the catalog lacks. */
export function checkNames(names: readonly Target[], catalog: Catalog): void {
  const lacking = unique(
    names
      .filter((name) => !findTarget(catalog, name))
      .map((name) => (findTable(catalog.tables, name.table) ? targetName(name) : name.table)),
  );
  if (lacking.length > 0) throw ungrounded(`The catalog has no ${list(lacking, "or")}.`);
}

/** Every table and column that a query reads, each of which is in the catalog. */
export function namesIn(sql: string, catalog: Catalog, dialect: Dialect): Target[] {
  const read = readNames(sql, { dialect, tables: catalog.tables });
  if (!read) throw ungrounded("Its SQL could not be read, and so could not be held against the catalog.");
  const names = [
    ...read.tables.map(({ table }) => ({ table, column: null })),
    ...read.mentions.map(({ table, column }) => ({ table, column })),
  ];
  checkNames(names, catalog);
  return names;
}

/** The check with each name as the catalog spells it, and its table. It is refused if a name is not there. */
export function ground<Own extends Check>(
  check: Own,
  catalog: Catalog,
  dialect: Dialect,
): { check: Own; table: Table } {
  const spelt = (name: Target): [Table, string | null] => {
    checkNames([name], catalog);
    const table = findTable(catalog.tables, name.table) as Table;
    return [table, findNamed(table.columns, name.column ?? "")?.name ?? null];
  };
  const [table, column] = spelt(check);
  let { demand } = check;
  if (demand.kind === "relationship") {
    const [parent, references] = spelt({ table: demand.table, column: demand.references });
    demand = { ...demand, table: parent.name, references: references ?? "" };
  } else if (demand.kind === "sql") demand = { ...demand, statement: enclosed(demand.statement, dialect) };
  const filter = check.filter && enclosed(check.filter, dialect);
  return { check: { ...check, table: table.name, column, demand, filter }, table };
}

/** Someone else's SQL, without its comments, if it stays inside the brackets that are put around it. */
function enclosed(sql: string, dialect: Dialect): string {
  const all = tokenize(sql, dialect);
  const tokens = is(all.at(-1), ";") ? all.slice(0, -1) : all;
  const text = tokens
    .map(({ start, end }, i) => (i > 0 && tokens[i - 1]?.end !== start ? " " : "") + sql.slice(start, end))
    .join("");
  const wrapped = tokenize(`(${text})`, dialect);
  const [inner, last] = [wrapped.slice(1, -1), wrapped.at(-1)];
  const isClosed = inner.length > 0 && is(last, ")") && last?.depth === 0;
  if (isClosed && inner.every((token) => token.depth > 0 && !is(token, ";", "/*!"))) return text;
  throw ungrounded("The SQL in its definition is not one expression.");
}
