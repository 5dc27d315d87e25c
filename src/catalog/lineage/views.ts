import { groupBy } from "../../core/collections.js";
import type { Definitions, Dialect, TableSchema } from "../../core/schema.js";
import type { Origins } from "../../sql/origins/origin.js";
import { Tracer } from "../../sql/origins/tracer.js";
import { is, nameOf, type Token, tokenize } from "../../sql/tokens.js";
import type { Link } from "./node.js";

/** What one of the warehouse's own views reads. Only names are kept, since its SQL may hold values. */
export interface ViewLineage {
  readonly view: string;
  /** With the names of tables in the place of URNs. Null where its definition could not be seen. */
  readonly links: readonly Link[] | null;
}

interface Schema extends Definitions {
  readonly tables: readonly TableSchema[];
  readonly outOfScope?: readonly TableSchema[];
  readonly defaultSchema: string | null;
}

export function viewLineage(schema: Schema, dialect: Dialect): ViewLineage[] {
  const tables = [...schema.tables, ...(schema.outOfScope ?? [])];
  // Lineage goes a hop at a time, so a view that is read is not looked into.
  const flat = tables.map((table) => ({ ...table, kind: "table" as const }));
  const tracer = new Tracer(flat, { ...schema, views: [], generated: [] }, dialect, schema.defaultSchema);
  const definitions = new Map(schema.views.map(({ name, sql }) => [name, sql]));
  return tables.flatMap((view) => {
    const sql = definitions.get(view.name);
    return view.kind === "view" ? { view: view.name, links: sql ? linksOf(view, sql, tracer, dialect) : null } : [];
  });
}

function linksOf({ name: to, columns }: TableSchema, sql: string, tracer: Tracer, dialect: Dialect): Link[] | null {
  const { result, read, tables } = tracer.query(sql);
  const tokens = tokenize(sql, dialect);
  // It calls a function of the users' own, or has a form that is not followed.
  const inDoubt = read.some(({ table, column }) => table === null && column === null);
  if (inDoubt && tables.length === 0) return null;
  const exact = !inDoubt && !tokens.some((token) => is(token, "natural", "columns", "pivot", "unpivot"));
  const named = namesIn(tokens);
  // DISTINCT ON is not traced, so a name that nothing else explains may stand there.
  const picksRows = tokens.some((token, i) => is(token, "distinct") && is(tokens[i + 1], "on"));
  const traced = new Set(read.flatMap(({ table, column }) => (table === null ? [] : (column?.toLowerCase() ?? []))));
  const keysOf = (origins: Origins): string[] => origins.map(({ table, column }) => `${table}\0${column}`);
  const isRead = new Set(keysOf(read));
  const shown = result
    .aligned(columns.map(({ name }) => name))
    .flatMap((origins, i) => [...new Set(keysOf(origins))].map((key) => ({ key, toColumn: columns[i]?.name ?? "" })));
  const outputs = groupBy(shown, ({ key }) => key);
  return tables.flatMap(({ name: from, columns: own }): Link[] => [
    { from, to, ...(exact && { exact }) },
    ...own.flatMap(({ name: fromColumn }): Link[] => {
      const [key, word] = [`${from}\0${fromColumn}`, fromColumn.toLowerCase()];
      const link = { from, to, fromColumn, ...(exact && !named.has(word) && { starred: true }) };
      const isUsed = named.has(word) && (isRead.has(key) || (picksRows && !traced.has(word)));
      return outputs.get(key)?.map(({ toColumn }) => ({ ...link, toColumn })) ?? (isUsed ? [link] : []);
    }),
  ]);
}

/** The words that stand where a column could. */
function namesIn(tokens: readonly Token[]): Set<string> {
  const isOther = (i: number): boolean => is(tokens[i - 1], "as", "join") || is(tokens[i + 1], "(", "by");
  return new Set(tokens.flatMap((token, i) => (isOther(i) ? [] : (nameOf(token) ?? []))));
}
