import type { Join } from "../../sql/atoms/joins.js";
import { type Column, columnsOf, type Source } from "../../sql/atoms/term.js";
import { reads } from "../case.js";
import type { Case } from "../rule.js";
import { joinSql, withConditions } from "./repairs.js";
import type { Rewrite } from "./rewrite.js";

/** The expected query's condition, where the agent's own stands. */
export function rejoined({ agent, quote }: Case, join: Join, own: Join): Rewrite | undefined {
  const [a, b] = own.pairs
    .flatMap(({ terms }) => terms)
    .flatMap((term) => term.at ?? [])
    .sort((x, y) => x.start - y.start);
  const aliasOf = ({ table }: Source): string | undefined =>
    own.sources.find((source) => source.table === table)?.alias;
  const sql = joinSql({ quote }, join, join.sources[0], aliasOf);
  const spans = own.pairs.flatMap(({ terms: [x, y] }) =>
    x.at && y.at ? { start: Math.min(x.at.start, y.at.start), end: Math.max(x.at.end, y.at.end) } : [],
  );
  const isDirect =
    a &&
    b &&
    spans.length === own.pairs.length &&
    spans.every(({ start, end }) => /^[^=(),]+=[^=(),]+$/.test(agent.text.slice(start, end)));
  return sql && isDirect ? { edits: spans.map((span) => ({ ...span, text: `(${sql})` })) } : undefined;
}

/** With no join to change: the expected filters on the far table, or its column in place of the key. */
export function reachAcross(failure: Case, from: Column, to: Column): Rewrite | undefined {
  const { agent, expected, quote } = failure;
  const far = [from, to].find(({ table }) => !reads(agent, table))?.table;
  const filters = (expected?.conditions ?? []).filter(
    ({ columns }) => columns.length > 0 && columns.every(({ table }) => table === far),
  );
  if (filters.length > 0) return withConditions(failure, filters, []);
  const shown = expected?.outputs.flatMap(({ term }) => columnsOf(term)).find(({ table }) => table === to.table);
  const as = (sql: string): string =>
    `SELECT ${quote.column(to.table, shown?.column ?? "")} FROM ${quote.table(to.table)} WHERE ${quote.column(to.table, to.column)} = ${sql}`;
  return shown && { overlays: [{ table: from.table, column: { name: from.column, as } }] };
}
