import { type Condition, restate } from "../../sql/atoms/conditions.js";
import type { Join } from "../../sql/atoms/joins.js";
import { valuesOf } from "../../sql/atoms/predicates.js";
import { columnsOf, type Source, type Term, write } from "../../sql/atoms/term.js";
import type { Edit } from "../../sql/syntax/tree.js";
import { reads, standalone } from "../case.js";
import { inQuestion } from "../language/constants.js";
import type { Case } from "../rule.js";
import { type Overlay, type Rewrite, standIn } from "./rewrite.js";
import { swapConditions } from "./transplant.js";

// What knowing a condition would have done to the agent's query.

const MAX_HOPS = 3;

/** With the expected query's conditions, in place of the agent's own on their columns and of its tries elsewhere. */
export function withConditions(
  failure: Case,
  wanted: readonly Condition[],
  own: readonly Condition[],
): Rewrite | undefined {
  const { agent, quote } = failure;
  const edits = wanted.length === 1 ? swapConditions(own, wanted, agent.text, quote) : undefined;
  if (edits) return { edits };
  const overlays = wanted.map((condition) => overlayFor(failure, condition));
  const dropped = [...own, ...strays(failure, wanted)].flatMap((condition) => restate(condition) ?? []);
  return overlays.includes(undefined)
    ? undefined
    : { edits: dropped, overlays: overlays.flatMap((overlay) => overlay ?? []) };
}

/** The agent's conditions on columns that the answer does not test: the question's words, or an id that it made up. */
function strays({ agent, expected, question }: Case, wanted: readonly Condition[]): Condition[] {
  const tables = wanted.flatMap(({ columns }) => columns.map(({ table }) => table));
  const keys = (expected?.joins ?? [])
    .filter(({ sources }) => sources.some(({ table }) => tables.includes(table)))
    .flatMap(({ pairs }) => pairs.flatMap(({ columns }) => columns.map(({ key }) => key)));
  return agent.conditions.filter(
    ({ column, test }) =>
      column &&
      !expected?.conditions.some(({ columns }) => columns.some(({ key }) => key === column.key)) &&
      (keys.includes(column.key) ||
        valuesOf(test).some((value) => value.type === "text" && inQuestion(question, value))),
  );
}

/** The condition as a test of some table that the agent reads, through the expected query's joins. */
function overlayFor(failure: Case, condition: Condition): Overlay | undefined {
  const [first, ...rest] = condition.columns;
  const where = standalone(failure, condition);
  if (!first || !where || condition.overRows || rest.some(({ source }) => source !== first.source)) return undefined;
  const reach = (source: Source, test: string, passed: readonly Join[]): Overlay | undefined => {
    if (reads(failure.agent, source.table)) return { table: source.table, where: test };
    const joins = passed.length < MAX_HOPS ? (failure.expected?.joins ?? []) : [];
    for (const join of joins.filter((own) => own.sources.includes(source) && !passed.includes(own))) {
      const [on, other] = [joinSql(failure, join), join.sources.find((own) => own !== source)];
      const exists = `EXISTS (SELECT 1 FROM ${failure.quote.table(source.table)} WHERE ${on} AND (${test}))`;
      const found = on && other && reach(other, exists, [...passed, join]);
      if (found) return found;
    }
    return undefined;
  };
  return reach(first.source, where, []);
}

/** All of a join's condition. `from` stands on the left of each pair. */
export function joinSql(
  { quote }: Pick<Case, "quote">,
  { sources, pairs, during }: Join,
  from = sources[0],
  nameOf?: (source: Source) => string | undefined,
): string | undefined {
  const equal = pairs.map(({ terms }) => (columnsOf(terms[0])[0]?.source === from ? terms : terms.toReversed()));
  const sql = [
    ...equal.map((terms) => terms.map((term) => term.sql).join(" = ")),
    ...during.map((own) => (/\bOR\b/i.test(own.sql) && !own.sql.startsWith("(") ? `(${own.sql})` : own.sql)),
  ];
  return write({ sql: sql.join(" AND ") }, sources, quote, nameOf);
}

/** With one table in place of another. */
export function withTable({ agent, quote }: Case, wrong: string, right: string, query = agent): Rewrite {
  return {
    edits: query.tables
      .filter(({ table, at }) => at && table === wrong)
      .map((source) => standIn(source, quote.table(right), quote)),
  };
}

/** With a term of the expected query as the result's column in that place, or as its last. */
export function asOutput({ agent, quote }: Case, place: number, term: Term | undefined): Edit[] | undefined {
  const at = (agent.outputs[place] ?? agent.outputs.at(-1))?.at;
  const aliasOf = ({ table }: Source): string | undefined =>
    agent.outermost.find((source) => source.table === table)?.alias;
  const text =
    term &&
    write(
      term,
      columnsOf(term).map(({ source }) => source),
      quote,
      aliasOf,
    );
  return at && text ? [{ ...at, text }] : undefined;
}
