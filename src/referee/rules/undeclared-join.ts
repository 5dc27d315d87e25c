import type { JoinClaim } from "../../claims/kinds/join.js";
import { statementOf } from "../../claims/passages.js";
import { unique } from "../../core/collections.js";
import { findNamed, sameName, targetName } from "../../core/names.js";
import { count } from "../../core/prose.js";
import { mentions } from "../../core/words.js";
import { isDeclared, type Join, pairKey } from "../../sql/atoms/joins.js";
import { bareName, sameColumn } from "../../sql/atoms/term.js";
import { familyOf, filterOf, reads, refOf, uses } from "../case.js";
import { childOf, equates, sideOf } from "../evidence/keys.js";
import { reachAcross, rejoined } from "../experiments/join-repairs.js";
import { isAsked } from "../experiments/lacked.js";
import { joinSql } from "../experiments/repairs.js";
import { identifies, isNamedFor } from "../language/names.js";
import { conditionsAt, pairsAt } from "../marks.js";
import { type Case, type Rule, repair, type Suspect } from "../rule.js";

/** With no expected query, a join is only suggested if this share of the rows finds a partner. */
const NEARLY_ALL = 0.9;

/** The answer needs a join that no key declares, and the agent guessed another, left out part of it or found none. */
export const undeclaredJoin: Rule = {
  id: "undeclared-join",
  async find(failure) {
    const { agent, expected, catalog } = failure;
    const suspects: (Suspect | undefined)[] = [];
    for (const join of (expected ?? agent).joins) {
      const isKnown =
        join.sources[0].table !== join.sources[1].table &&
        join.pairs.every(({ columns }) => columns.every((ref) => familyOf(failure, ref)));
      if (
        isKnown &&
        (join.during.length > 0 || !join.pairs.every(({ columns }) => isDeclared(catalog.tables, ...columns)))
      )
        suspects.push(await (expected ? missed(failure, join) : fruitless(failure, join)));
    }
    return suspects.filter((suspect) => suspect !== undefined);
  },
};

async function missed(failure: Case, join: Join): Promise<Suspect | undefined> {
  const { agent, expected, catalog, assumptions, probes } = failure;
  const tables = join.sources.map(({ table }) => table);
  const own = agent.joins.find(({ sources }) =>
    tables.every((table) => sources.some((source) => source.table === table)),
  );
  const lacking = join.pairs.filter((pair) => !equates(agent, pair));
  if (!expected || (lacking.length === 0 && (join.during.length === 0 || own?.during.length))) return undefined;
  const [child, parent] = await childOf(failure, join);
  const [pair = join.pairs[0]] = lacking.toSorted((a, b) => pairKey(a).localeCompare(pairKey(b)));
  // A test of the key itself, such as of its prefix, says which rows the join is for.
  const guards = expected.conditions.filter(
    (test) =>
      test.columns.length === 1 &&
      test.place === "rows" &&
      !isAsked(failure.question, test) &&
      join.pairs.some(({ columns }) =>
        columns.some((ref) => ref.source === test.columns[0]?.source && sameColumn(ref, test.columns[0])),
      ),
  );
  const condition = joinSql(failure, { ...join, during: [...join.during, ...guards] }, child);
  if (!pair || !condition || guards.some((test) => !filterOf(failure, test))) return undefined;
  const [from, to] = [sideOf(pair, child.table), sideOf(pair, parent.table)];
  const wrong = (own?.pairs ?? []).filter((other) => !equates(expected, other));
  const isDoubted = assumptions.some(
    (text) => [...tables.map(bareName), "join"].filter((word) => mentions(text, word)).length > 1,
  );
  const isObvious =
    join.pairs.length === 1 &&
    join.during.length === 0 &&
    pair.terms.every(({ kind }) => kind === "column") &&
    (sameName(from.column, to.column) || (identifies(to) !== undefined && isNamedFor(to.table, identifies(from))));
  const isUnjoined = !reads(agent, parent.table) && uses(agent, from);
  const isBoth = tables.every((table) => reads(agent, table));
  if (!own && !(isDoubted && !isBoth) && (isObvious || !(isUnjoined || isBoth))) return undefined;

  const fit = await probes.overlap(child.table, parent.table, condition);
  if (fit?.matching === 0) return undefined;
  const tried = own && joinSql(failure, own);
  const triedFit = tried ? (await probes.overlap(child.table, parent.table, tried))?.matching : undefined;
  // The same columns through another cast, which finds as many partners, are the same join.
  const pairsOf = ({ pairs }: Join): string => pairs.map(pairKey).sort().join();
  if (own && pairsOf(own) === pairsOf(join) && join.during.length === 0 && triedFit === fit?.matching) return undefined;
  const used = join.pairs.flatMap(({ columns }) => columns);
  const notOn = wrong.flatMap(({ columns }) =>
    columns.filter((ref) => !used.some((other) => sameColumn(other, ref))).map(targetName),
  );
  const columns = unique([...used, ...join.during.flatMap((bound) => bound.columns)].map(({ column }) => column));
  const keys = await probes.repeats(
    parent.table,
    join.pairs.map((one) => sideOf(one, parent.table).column),
  );
  const finding: JoinClaim = {
    kind: "join",
    ...refOf(from),
    to: refOf(to),
    condition,
    columns,
    notOn: triedFit ? notOn : [],
    isUnique: keys?.rows === keys?.distinct || join.during.length > 0,
  };
  return {
    finding,
    evidence: [
      tried
        ? `The agent joined on ${tried}${triedFit === 0 ? ", which matches no row" : ""}.`
        : `The agent did not join ${child.table} to ${parent.table} so.`,
      ...(fit
        ? [
            `On ${condition}, ${fit.matching.toLocaleString("en-US")} of ${count(fit.rows, "row")} of ${child.table} find a partner.`,
          ]
        : []),
    ],
    conditions: guards,
    at: [...pairsAt(expected, lacking), ...conditionsAt([...(own?.during.length ? [] : join.during), ...guards])],
    basis: own || isBoth ? "data" : isDoubted ? "hint" : "repair",
    repair: repair(own ? rejoined(failure, join, own) : reachAcross(failure, from, to), `the join ${condition}`),
    statedIn:
      isObvious && !(isDoubted && !own)
        ? from.column
        : statementOf(finding, catalog, [to, { table: from.table, column: null }, { table: to.table, column: null }]),
  };
}

/** With no expected query: the agent's join finds no row, and one side fits the other table's primary key. */
async function fruitless(failure: Case, join: Join): Promise<Suspect | undefined> {
  const { schema, probes, quote } = failure;
  const [[a, b] = [], tried] = [join.pairs[0]?.columns, joinSql(failure, join)];
  if (!a || !b || !tried || (await probes.overlap(a.table, b.table, tried))?.matching) return undefined;
  for (const [from, { table }] of [
    [a, b],
    [b, a],
  ] as const) {
    const [column, more] = findNamed(schema, table)?.primaryKey ?? [];
    const condition = `${quote.column(from.table, from.column)} = ${quote.column(table, column ?? "")}`;
    const fit = column && !more ? await probes.overlap(from.table, table, condition) : undefined;
    if (column && fit && fit.matching > 0 && fit.matching >= fit.rows * NEARLY_ALL)
      return {
        finding: {
          kind: "join",
          ...refOf(from),
          to: { table, column },
          condition,
          columns: unique([from.column, column]),
          notOn: [],
          isUnique: true,
        },
        evidence: [
          `The agent joined on ${tried}, which matches no row.`,
          `On ${condition}, ${fit.matching.toLocaleString("en-US")} of ${count(fit.rows, "row")} of ${from.table} find a partner.`,
        ],
        basis: "data",
      };
  }
  return undefined;
}
