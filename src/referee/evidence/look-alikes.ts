import type { Table } from "../../catalog/catalog.js";
import { warningOn } from "../../claims/passages.js";
import { hasName } from "../../claims/text.js";
import { unique } from "../../core/collections.js";
import { findNamed, sameName } from "../../core/names.js";
import type { TableSchema } from "../../core/schema.js";
import { stems, words } from "../../core/words.js";
import type { Use } from "../../sql/atoms/gather.js";
import type { Reading } from "../../sql/atoms/reading.js";
import { sameColumn } from "../../sql/atoms/term.js";
import { familyOf, isKeyColumn, uses } from "../case.js";
import { isOpaque, wordsShared } from "../language/names.js";
import type { Case } from "../rule.js";

/** Names that differ by such a pair tell their columns apart. */
const OPPOSITES: readonly (readonly RegExp[])[] = [
  [
    /^(source|src|origin|from|departure|start|begin|opened)$/,
    /^(dest(ination)?|dst|target|to|arrival|end|finish|closed)$/,
  ],
  [/^(ship|shipped|sent|dispatch|dispatched)$/, /^(delivery|delivered|arrival|arrived|received)$/],
  [/^(min|minimum|lowest|low|first)$/, /^(max|maximum|highest|high|last)$/],
  [/^(winner|home|buyer|sender)$/, /^(loser|away|seller|receiver|recipient)$/],
];

export function areAlikeColumns(
  failure: Case,
  { column: a, aggregate }: Use,
  { column: b, aggregate: wanted }: Use,
  isOnly: boolean,
): boolean {
  const { question, catalog, assumptions } = failure;
  const family = familyOf(failure, a);
  if (sameColumn(a, b) || family !== familyOf(failure, b)) return false;
  if (a.table !== b.table) {
    // Every table has its own name and id, and a question that names the table has said which one.
    const isGeneric =
      /^(id|name|title|description)$/i.test(a.column) || isKeyColumn(failure, a) || isKeyColumn(failure, b);
    return (
      sameName(a.column, b.column) &&
      !isGeneric &&
      wordsShared(question, [b.table]).length === 0 &&
      uses(failure.agent, a) &&
      failure.agent.tables.some(({ table }) => table === b.table)
    );
  }
  if (warningOn(catalog, a)) return true;
  if (
    OPPOSITES.some((pair) =>
      pair.every((side) => [a, b].some(({ column }) => words(column).some((word) => side.test(word)))),
    )
  )
    return false;
  const own = stems(a.column).filter((word) => word !== "id" && !stems(a.table).includes(word));
  const isRelated = own.some((x) =>
    stems(b.column).some((y) => x === y || (Math.min(x.length, y.length) > 3 && (x.includes(y) || y.includes(x)))),
  );
  const isMisled =
    family === "text" && wordsShared(question, [a.column]).length > 0 && /name|title|label/i.test(b.column);
  const isMoney = [a, b].every(({ column }) => /amount|amt|value|total|price|cost|revenue|fee|charge/i.test(column));
  const wasGuess = isOnly && aggregate === wanted && assumptions.some((text) => hasName(text, a.column));
  return isRelated || isMisled || isMoney || wasGuess || family === "time" || isOpaque(b.column);
}

function sharedColumns(a: TableSchema, b: TableSchema): number {
  return a.columns.filter(({ name }) => findNamed(b.columns, name)).length;
}

/** Much the same columns, or a word in common and some columns. */
export function areAlikeTables(a: TableSchema, b: TableSchema): boolean {
  const [shared, most] = [sharedColumns(a, b), Math.max(a.columns.length, b.columns.length)];
  return (
    shared > 1 &&
    (shared / most >= 0.75 || (shared / most >= 0.4 && stems(a.name).some((word) => stems(b.name).includes(word))))
  );
}

/** Under other names, its columns do the same jobs in the agent's query as the right table's do in the expected one. */
export function standsFor({ agent, catalog }: Case, expected: Reading, wrong: Table, right: Table): boolean {
  const jobs = ({ uses }: Reading, { name }: Table): string[] =>
    unique(
      uses.flatMap(({ column, role }) =>
        column.table === name && role !== "join" && role !== "order"
          ? `${role === "group" ? "value" : role} ${column.family}`
          : [],
      ),
    );
  const [own, wanted] = [jobs(agent, wrong), jobs(expected, right)];
  const isKeyed = [wrong, right].some(({ name }) =>
    [wrong, right].some((other) =>
      findNamed(catalog.tables, other.name)?.foreignKeys.some(({ table }) => table === name),
    ),
  );
  const same = own.filter((job) => wanted.includes(job)).length;
  return (
    !isKeyed &&
    same > 0 &&
    same >= Math.max(own.length, wanted.length) - 1 &&
    (same > 1 || sharedColumns(wrong, right) > 1)
  );
}
