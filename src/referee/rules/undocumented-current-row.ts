import type { CurrentRowClaim } from "../../claims/kinds/current-row.js";
import { allOf } from "../../claims/rows.js";
import { count, list } from "../../core/prose.js";
import { restate } from "../../sql/atoms/conditions.js";
import type { Pick } from "../../sql/atoms/picks.js";
import { bareName, write } from "../../sql/atoms/term.js";
import { familyOf, filterOf, stillLacked } from "../case.js";
import { keySelected } from "../evidence/selectors.js";
import { isAsked as isAskedFor } from "../experiments/lacked.js";
import { wordsShared } from "../language/names.js";
import { conditionsAt } from "../marks.js";
import type { Lacked } from "../rule.js";
import { type Case, type Rule, repair, type Suspect } from "../rule.js";

const NOW = /\b(current(ly)?|now|today|at present|present|in force|in effect|latest)\b/i;
export const VERSION =
  /current|latest|valid|version|revision|supersed|expir|(^|_)(eff|effective|gen|ver|rev|seq)(_|$)/i;
const EXTREME =
  /\b(first|earliest|last|latest|recent|newest|oldest|highest|lowest|largest|smallest|biggest|longest|shortest|most|least|best|worst|top|max\w*|min\w*)\b/i;

/** A table keeps every version of a thing, and the agent read them all or picked the wrong one. */
export const undocumentedCurrentRow: Rule = {
  id: "undocumented-current-row",
  async find(failure, found) {
    const suspects: (Suspect | undefined)[] = [];
    for (const pick of failure.expected?.picks ?? []) suspects.push(await picked(failure, pick));
    for (const lacked of stillLacked(failure, found)) suspects.push(await marked(failure, lacked));
    return suspects.filter((suspect) => suspect !== undefined);
  },
};

async function picked(failure: Case, { keys, by, last, among, at }: Pick): Promise<Suspect | undefined> {
  const { agent, question, probes, quote } = failure;
  const { table } = by;
  const own = agent.picks.filter((pick) => pick.by.table === table);
  // "Each customer's largest order" is the question's own pick.
  const isAsked =
    EXTREME.test(question) &&
    (own.length === 0 || wordsShared(question, [by.column]).length > 0) &&
    !VERSION.test(by.column);
  const first = among.filter((test) => !isAskedFor(question, test));
  const hasAll = (pick: Pick): boolean =>
    first.every((test) => pick.among.some(({ column }) => column?.key === test.column?.key));
  const filters = first.flatMap((test) => filterOf(failure, test) ?? []);
  const isShared = own.some((pick) => pick.by.key === by.key && pick.last === last && hasAll(pick));
  if (isAsked || isShared || !familyOf(failure, by) || filters.length < first.length) return undefined;
  const key = keys.map(({ column }) => column);
  const counts = await probes.repeats(table, key);
  if (!counts || counts.rows === counts.distinct) return undefined;
  const name = (column: string): string => `${quote.name(bareName(table))}.${quote.name(column)}`;
  const same = key.map((column) => `other.${quote.name(column)} = ${name(column)}`).join(" AND ");
  const before = among
    .map(
      ({ sql, columns }) =>
        ` AND ${write(
          { sql },
          columns.map(({ source }) => source),
          quote,
          () => "other",
        )}`,
    )
    .join("");
  const where = `${name(by.column)} = (SELECT ${last ? "MAX" : "MIN"}(other.${quote.name(by.column)}) FROM ${quote.table(table)} other WHERE ${same}${before})`;
  const notBy = own.find((pick) => pick.by.key !== by.key)?.by.column ?? null;
  const pick: CurrentRowClaim["pick"] = {
    by: by.column,
    last,
    isTime: by.family === "time",
    notBy,
    among: filters.length > 0 ? allOf(filters) : null,
  };
  return {
    finding: { kind: "current-row", table, column: null, key, pick },
    evidence: [
      `${table} has ${count(counts.rows, "row")} for ${count(counts.distinct, "value")} of ${list(key)}. The expected query takes one for each, by ${by.column}.`,
    ],
    basis: "data",
    repair: repair({ overlays: [{ table, where }] }, "that row alone"),
    at: [...at, ...conditionsAt(first)],
    conditions: failure.lacked
      .map(({ condition }) => condition)
      .filter((test) => first.some((other) => other.key === test.key)),
  };
}

async function marked(failure: Case, { condition, own, asked }: Lacked): Promise<Suspect | undefined> {
  const { agent, question, probes, quote } = failure;
  const { column } = condition;
  const hasPick = agent.picks.some(({ by }) => by.table === column?.table);
  const isVersion =
    column &&
    (VERSION.test(column.column) ||
      agent.picks.some(({ by }) => by.key === column.key) ||
      (NOW.test(question) && (hasPick || column.family === "time" || column.family === "boolean")));
  const filter = isVersion && (!asked || VERSION.test(column.column)) ? filterOf(failure, condition) : undefined;
  const key = filter && (await keySelected(failure, condition));
  if (!column || !filter || !key) return undefined;
  const soughtNull = own.some(({ test }) => test.kind === "null");
  const nulls = soughtNull
    ? await probes.share(column.table, `${quote.column(column.table, column.column)} IS NULL`)
    : undefined;
  return {
    finding: {
      kind: "current-row",
      table: column.table,
      column: column.column,
      key,
      pick: {
        filter,
        neverNull: nulls?.matching === 0,
        inTime: NOW.test(question) || column.family !== "number" || /curr|latest|hist|vers/i.test(column.column),
      },
    },
    evidence: [
      `${list(key)} repeats in ${column.table}, and has one row where ${filter.sql}. The expected query keeps those.`,
    ],
    basis: "data",
    repair: repair(
      { edits: own.flatMap((other) => restate(other) ?? []), overlays: [{ table: column.table, where: filter.sql }] },
      `the filter ${filter.sql}`,
    ),
    conditions: [condition],
  };
}
