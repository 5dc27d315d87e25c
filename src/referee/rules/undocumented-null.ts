import { has } from "../../claims/text.js";
import { unique } from "../../core/collections.js";
import { targetName } from "../../core/names.js";
import { count } from "../../core/prose.js";
import type { Condition } from "../../sql/atoms/conditions.js";
import { type Fill, reduceTo } from "../../sql/atoms/conversions.js";
import { type Column, columnsOf, literalOf, sameColumn } from "../../sql/atoms/term.js";
import { showLiteral } from "../../sql/quoting.js";
import { familyOf, freePhrases, joinedTo, refOf, standalone, stillLacked, valuesIn } from "../case.js";
import { cluesTo } from "../evidence/clues.js";
import { withConditions } from "../experiments/repairs.js";
import { inQuestion } from "../language/constants.js";
import { isHousekeeping } from "../language/names.js";
import { nameFrom } from "../language/naming.js";
import { wholeOf } from "../language/phrases.js";
import { conditionsAt, everywhere, termsAt } from "../marks.js";
import type { Lacked } from "../rule.js";
import { type Case, type Rule, repair, type Suspect } from "../rule.js";

/** NULL in a column stands for a default, for another column's value, or for a kind of row. */
export const undocumentedNull: Rule = {
  id: "undocumented-null",
  async find(failure, found) {
    const suspects: (Suspect | undefined)[] = [];
    for (const fill of failure.expected?.fills ?? []) suspects.push(await filled(failure, fill));
    for (const lacked of stillLacked(failure, found)) suspects.push(await passing(failure, lacked));
    const open = stillLacked(failure, found).filter(({ asked }) => !asked);
    for (const lacked of open.length === 1 ? open : []) {
      const { condition, own } = lacked;
      const { column, test } = condition;
      // An empty end date is what anyone would look for.
      if (!column || test.kind !== "null" || test.negated || column.family === "time") continue;
      const naming = nameFrom(freePhrases(failure, found), await cluesTo(failure, lacked), true);
      if (!naming || naming.phrase.negated || isHousekeeping(column.column)) continue;
      suspects.push({
        finding: {
          kind: "null-meaning",
          ...refOf(column),
          means: { phrase: naming.phrase.kind === "thing" ? wholeOf(naming.phrase) : naming.meaning },
        },
        evidence: [`The expected query takes the rows where ${targetName(column)} is NULL for "${naming.meaning}".`],
        basis: naming.score >= 2 ? "data" : "repair",
        repair: repair(withConditions(failure, [condition], own), "that test for NULL"),
        conditions: [condition],
        phrase: naming.phrase,
      });
    }
    return suspects.filter((suspect) => suspect !== undefined);
  },
};

/** A test for one value lets NULL pass too, so NULL is that value. */
async function passing(failure: Case, { condition, own }: Lacked): Promise<Suspect | undefined> {
  const { column, test } = condition;
  const [value, more] = test.kind === "in" && test.orNull && !test.negated ? test.values : [];
  if (!column || !value || more || column.path.length > 0 || failure.privacy.withholds(column.table, column.column))
    return undefined;
  const name = failure.quote.column(column.table, column.column);
  const [share, isStored] = [
    await failure.probes.share(column.table, `${name} IS NULL`),
    await failure.probes.finds(column, value),
  ];
  if (!share?.matching || !isStored || own.some((other) => "orNull" in other.test && other.test.orNull))
    return undefined;
  const sql = `COALESCE(${name}, ${failure.quote.literal(value)})`;
  return {
    finding: { kind: "null-meaning", ...refOf(column), means: { sql, value, columns: [], within: null } },
    evidence: [
      `The expected query counts the ${count(share.matching, "row")} where ${targetName(column)} is NULL as ${showLiteral(value)}.`,
    ],
    basis: "data",
    repair: repair(
      { overlays: [{ table: column.table, column: { name: column.column, as: () => sql } }] },
      "NULL read so",
    ),
    conditions: has(valuesIn(own), value) ? [condition] : [],
    at: conditionsAt([condition]),
  };
}

async function filled(failure: Case, { column, term, fallback }: Fill): Promise<Suspect | undefined> {
  const { agent, expected, question, lacked, probes, privacy, lab, quote } = failure;
  const [value = null, others] = [literalOf(fallback), columnsOf(fallback)];
  const isShared = agent.fills.some((own) => own.column.key === column.key && own.fallback.key === fallback.key);
  // A stand-in that is only there to be compared, or that the question gives, says nothing of the column.
  const isDevice =
    value &&
    (value.value.trim() === "" ||
      (inQuestion(question, value) && value.value !== "0") ||
      expected?.conditions.some((own) => own.column?.key === column.key && own.test.kind === "in"));
  const isJoined = others.some(({ source }) => source !== column.source);
  // The two sides of an outer join are put together whatever NULL means in either.
  const isMerge = expected && joinedTo(expected, column).some((far) => others.some((other) => sameColumn(other, far)));
  const isOwn = !isMerge && (value || others.length > 0) && column.family !== "time";
  if (!expected || isShared || isDevice || !isOwn || column.path.length > 0 || !familyOf(failure, column))
    return undefined;
  if (value && privacy.withholds(column.table, column.column)) return undefined;
  const [sql, edits] = [standalone(failure, term), reduceTo(term, term.args[0], expected.text)];
  const isNull = `${quote.column(column.table, column.column)} IS NULL`;
  const share = await probes.share(column.table, isNull);
  if (!sql || !share?.matching || (edits && (await lab.isRight(expected, [{ edits }])))) return undefined;
  const isAround = ({ columns, test }: Condition): boolean =>
    test.kind !== "period" && columns.some(({ key }) => key === column.key);
  return {
    finding: {
      kind: "null-meaning",
      ...refOf(column),
      means: {
        sql,
        value,
        columns: others.map((other) => (isJoined ? targetName(other) : other.column)),
        within: await scopeOf(failure, column, isNull),
      },
    },
    evidence: [
      `The expected query reads ${targetName(column)} as ${sql}. It is NULL in ${share.matching.toLocaleString("en-US")} of ${count(share.rows, "row")}.`,
    ],
    basis: value?.value === "0" ? "repair" : "data",
    repair: repair(
      { overlays: [{ table: column.table, column: { name: column.column, as: () => sql } }] },
      "NULL read so",
    ),
    conditions: lacked.map(({ condition }) => condition).filter(isAround),
    at: [...termsAt([term]), ...everywhere(expected, term)],
  };
}

/** The expected query's period leaves out the rows that have no such date, so it says nothing of their NULLs. */
export async function scopeOf(
  { expected, probes, quote }: Pick<Case, "expected" | "quote"> & { readonly probes: Pick<Case["probes"], "share"> },
  { source, table }: Column,
  isNull: string,
): Promise<string | null> {
  const dated = (expected?.conditions ?? []).flatMap(({ column, test }) =>
    column?.source === source && test.kind === "period" ? column.column : [],
  );
  for (const name of unique(dated).map((column) => quote.column(table, column)))
    if ((await probes.share(table, `${isNull} AND ${name} IS NULL`))?.matching) return `${name} IS NOT NULL`;
  return null;
}
