import { MAX_CODES } from "../../claims/kinds/values.js";
import { unique } from "../../core/collections.js";
import { findNamed, sameName } from "../../core/names.js";
import { count, list } from "../../core/prose.js";
import { stems } from "../../core/words.js";
import { isAggregate } from "../../sql/atoms/canonical.js";
import type { Once } from "../../sql/atoms/picks.js";
import type { Reading } from "../../sql/atoms/reading.js";
import { type Column, descend, sameColumn } from "../../sql/atoms/term.js";
import { familyOf, joinedTo, reads } from "../case.js";
import { identifies, isNamedFor } from "../language/names.js";
import { onceAt, targetAt } from "../marks.js";
import { type Case, type Rule, repair, type Suspect } from "../rule.js";

const COLUMNS_TRIED = 4;

/** A table seems to have one row for each thing and has several, so the agent's count or join multiplied them. */
export const undocumentedGrain: Rule = {
  id: "undocumented-grain",
  async find(failure, found) {
    const { agent, expected, question, checkable } = failure;
    if (!checkable || /\b(distinct|different|unique)\b/i.test(question)) return [];
    const joined = agent.joins.flatMap(({ pairs }) =>
      pairs.length === 1 ? pairs.flatMap(({ columns }) => columns) : [],
    );
    const assumed = joined
      .filter((column) => isNamedFor(column.table, identifies(column)))
      .map((column): Once => ({ keys: [column], how: "tested" }));
    const suspects: Suspect[] = [];
    for (const once of [...(expected?.once ?? []), ...assumed]) {
      const table = once.keys[0]?.table;
      const isTold = [...found, ...suspects].some(
        ({ finding }) => finding.table === table && ["grain", "current-row"].includes(finding.kind),
      );
      const suspect = isTold ? undefined : await repeated(failure, once);
      if (suspect) suspects.push(suspect);
    }
    return suspects;
  },
};

function takesOnce({ once, picks }: Reading, key: Column): boolean {
  return [...once, ...picks].some(({ keys }) => keys.some((own) => sameColumn(own, key)));
}

async function repeated(failure: Case, once: Once): Promise<Suspect | undefined> {
  const { keys, how, taking } = once;
  const { agent, expected, catalog, question, phrases, probes } = failure;
  const [first] = keys;
  const ties = (column: Column): boolean => joinedTo(expected ?? agent, column).length > 0;
  const isSummed = expected?.outputs.some(({ term }) => descend(term).some(isAggregate)) ?? false;
  // Several columns that are counted together are no other table's thing, so they are this one's.
  const isComposite =
    keys.length > 1 && isSummed && !keys.some(ties) && keys.every(({ source }) => source === first?.source);
  const columns = isComposite
    ? keys
    : keys.some(ties)
      ? keys.filter(ties)
      : keys.filter((column) => identifies(column));
  if (!first || !columns[0] || !familyOf(failure, first) || !reads(agent, first.table) || takesOnce(agent, columns[0]))
    return undefined;
  const { table } = first;
  const thing = identifies(columns[0]);
  // Whoever counts the things of another table expects their key to repeat here.
  const isOthers = catalog.tables.some(({ name }) => !sameName(name, table) && isNamedFor(name, thing));
  const counted = phrases
    .find(({ role }) => role === "counted")
    ?.words.at(-1)
    ?.keys.at(-1);
  const countsOwn = isComposite || (counted !== undefined && counted !== thing && stems(table).includes(counted));
  const { primaryKey = [], foreignKeys = [] } = findNamed(catalog.tables, table) ?? {};
  const key = columns.map(({ column }) => column);
  const isChild =
    isOthers ||
    foreignKeys.some((own) => own.columns.includes(key[0] ?? "")) ||
    (how !== "distinct" && !isNamedFor(table, thing) && stems(question).includes(thing ?? ""));
  if ((isChild && !countsOwn) || (how === "tested" && !isNamedFor(table, thing))) return undefined;
  const counts = await probes.repeats(table, key);
  if (!counts || counts.rows === counts.distinct) return undefined;
  return {
    finding: {
      kind: "grain",
      table,
      column: null,
      key,
      apartBy: await apartBy(failure, table, key),
      taking: taking ? { column: taking.column.column, last: taking.last } : null,
    },
    evidence: [
      `${table} has ${count(counts.rows, "row")} for ${count(counts.distinct, "value")} of ${list(key)}, and the agent took each row for one.`,
    ],
    basis:
      how !== "tested" &&
      (countsOwn ||
        (how === "distinct" &&
          keys.some(ties) &&
          agent.joins.every(
            ({ sources, pairs }) => pairs.length <= key.length || !sources.some((own) => own.table === table),
          )))
        ? "data"
        : "repair",
    repair: repair({ overlays: [{ table, oncePer: key }] }, `each ${list(key)} taken once`),
    // One that the agent only assumed has its place in the agent's own text.
    at: expected && (expected.once.includes(once) ? onceAt(expected, once) : targetAt(expected, columns[0])),
    statedIn:
      primaryKey.length > key.length && key.every((name) => primaryKey.includes(name))
        ? "part of the primary key"
        : undefined,
  };
}

/** A column of a few values that makes the key unique. One of many values might do so by chance. */
async function apartBy(failure: Case, table: string, key: readonly string[]): Promise<string[]> {
  const columns = (findNamed(failure.schema, table)?.columns ?? [])
    .map(({ name }) => name)
    .filter((name) => !key.includes(name));
  for (const column of unique(columns)
    .filter((name) => familyOf(failure, { table, column: name }) !== "time")
    .slice(0, COLUMNS_TRIED)) {
    const both = await failure.probes.repeats(table, [...key, column]);
    const alone = both && both.rows === both.distinct ? await failure.probes.repeats(table, [column]) : undefined;
    if (alone && alone.distinct <= MAX_CODES && alone.distinct < alone.rows) return [column];
  }
  return [];
}
