import { unique } from "../../core/collections.js";
import { findNamed, sameName, targetName } from "../../core/names.js";
import { count } from "../../core/prose.js";
import type { ColumnRef } from "../../sql/resolve.js";
import { takenOnce } from "../../sql/shapes.js";
import { familyOf, identifies, isNamedFor, sameColumn } from "../columns.js";
import { passagesAbout } from "../passages.js";
import { type Case, experiment, type Rule, type Suspect } from "../rule.js";

const STATED =
  /\b(rows? (per|for (each|every))|(each|every|one) (row|record|line) (is|holds|represents)|grain|not unique|repeats?|several rows)\b/i;

/** A table seems to have one row for each thing and has several, so the agent's count or join multiplied them. */
export const undocumentedGrain: Rule = {
  id: "undocumented-grain",
  async find(failure) {
    const suspects: (Suspect | undefined)[] = [];
    for (const key of unique(seemingKeys(failure), targetName)) suspects.push(await repeated(failure, key));
    return suspects.filter((suspect) => suspect !== undefined);
  },
};

/** Columns whose names make them look like a row's identity, and which the agent took for that. */
function seemingKeys(failure: Case): ColumnRef[] {
  const { agent, expected, catalog, question, checkable } = failure;
  if (!checkable || /\b(distinct|different|unique)\b/i.test(question)) return [];
  // With a table of its own for the thing, anyone expects its key to repeat elsewhere.
  const counted = (expected ? takenOnce(expected) : []).filter(
    (use) =>
      identifies(use) &&
      !catalog.tables.some(({ name }) => !sameName(name, use.table) && isNamedFor(name, identifies(use))),
  );
  const joined = agent.joins.flat().filter((use) => isNamedFor(use.table, identifies(use)));
  return [...counted, ...joined].filter((use) => {
    const { primaryKey = [], foreignKeys = [] } = findNamed(catalog.tables, use.table) ?? {};
    const declared = [...primaryKey, ...foreignKeys.flatMap(({ columns }) => columns)];
    return (
      familyOf(failure, use) &&
      !declared.some((name) => sameName(name, use.column)) &&
      !takenOnce(agent).some((own) => sameColumn(own, use))
    );
  });
}

async function repeated(
  { agent, catalog, editor, probes }: Case,
  { table, column }: ColumnRef,
): Promise<Suspect | undefined> {
  const sources = agent.tables.filter((source) => source.table === table);
  const counts = sources.length > 0 ? await probes.repeats({ table, column }) : undefined;
  if (!counts || counts.rows === counts.distinct) return undefined;
  const target = { table, column: null };
  return {
    target,
    finding: { kind: "grain", key: column },
    lack: `nothing says that ${table} has several rows per ${column}`,
    evidence: [
      `${table} has ${count(counts.rows, "row")} for ${count(counts.distinct, "value")} of ${column}, and the agent took each row for one.`,
    ],
    experiment: experiment(
      sources.flatMap((source) => editor.deduplicate(source, column)),
      `each ${column} taken once`,
    ),
    evident: false,
    statedIn: [...passagesAbout(catalog, target), ...passagesAbout(catalog, { table, column })].find((text) =>
      STATED.test(text),
    ),
  };
}
