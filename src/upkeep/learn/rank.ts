import type { Catalog } from "../../catalog/catalog.js";
import { type Claim, kindOf, targetOf } from "../../claims/claim.js";
import { groupBy, unique } from "../../core/collections.js";
import { type Target, targetName } from "../../core/names.js";
import { gapName } from "../../core/subject.js";
import type { Candidate } from "./candidate.js";

/** How many distinct queries read each table and column, by {@link targetName}. */
export type Use = ReadonlyMap<string, number>;

/** An agent can guess or look up a stored value. It cannot see that a join or a marker is missing. */
const USUAL_STRENGTH: Partial<Record<Claim["kind"], number>> = { values: 0.4, "json-key": 0.5 };

/** The SQL that reads an early stage is the pipeline's own, so it is no sign that questions are asked of it. */
const EARLY_WEIGHT = 0.2;

/** The candidates by the description that they belong in. The best description comes first, and its best claim. */
export function rank(candidates: readonly Candidate[], use: Use, catalog: Catalog): [Candidate, ...Candidate[]][] {
  const referred = groupBy(
    catalog.tables.flatMap(({ foreignKeys }) => foreignKeys),
    ({ table }) => table,
  );
  const weight = ({ table, column }: Target): number => {
    // With no queries to go by, a table that many others refer to is likely to be read.
    const ofTable = (use.get(table) ?? 0) + (referred.get(table)?.length ?? 0) / 4;
    return 1 + Math.log2(1 + ofTable) / 2 + Math.log2(1 + (use.get(targetName({ table, column })) ?? 0));
  };
  const early = earlyStages(catalog);
  const score = (candidate: Candidate): number =>
    strengthOf(candidate) * (early.has(candidate.claim.table) ? EARLY_WEIGHT : weight(candidate.claim));
  const best = joined(candidates).sort((a, b) => score(b) - score(a) || keyOf(a).localeCompare(keyOf(b)));
  return [...groupBy(best, ({ claim }) => gapName(targetOf(claim))).values()];
}

/** By imported lineage, the sources and views that tables are built from. */
function earlyStages({ tables, copies = [] }: Catalog): Set<string> {
  const kinds = new Map(tables.map(({ name, kind }) => [name, kind]));
  const steps = copies.flatMap(({ table, from: { table: from } }) =>
    from && from !== table && kinds.has(table) && kinds.has(from) ? { table, from } : [],
  );
  const built = new Set(steps.map(({ table }) => table));
  const next = groupBy(steps, ({ from }) => from);
  const reachesTable = (name: string): boolean => {
    const reached = new Set([name]);
    for (const one of reached) for (const { table } of next.get(one) ?? []) reached.add(table);
    return [...reached].some((one) => one !== name && kinds.get(one) === "table");
  };
  return new Set(
    [...next.keys()].filter((name) => (!built.has(name) || kinds.get(name) === "view") && reachesTable(name)),
  );
}

export function strengthOf({ claim, strength }: Candidate): number {
  return strength ?? USUAL_STRENGTH[claim.kind] ?? 0.6;
}

/** What both the data and SQL show is one candidate, and the stronger for it. Where they conflict, the stronger stands. */
function joined(candidates: readonly Candidate[]): Candidate[] {
  return [...groupBy(candidates, keyOf).values()].map((same) =>
    same
      .toSorted((a, b) => Number("support" in b) - Number("support" in a) || strengthOf(b) - strengthOf(a))
      .reduce(both),
  );
}

function both(first: Candidate, next: Candidate): Candidate {
  const claim = kindOf(first.claim).merge(first.claim, next.claim);
  const [one, other] = [strengthOf(first), strengthOf(next)];
  // What only one side points to is asked, and it must not hold back what the other shows.
  if (Boolean(first.isDoubtful) !== Boolean(next.isDoubtful) && !claim) return first.isDoubtful ? next : first;
  if (!claim) return other > one ? next : first;
  // Two joins to one table merge into the first, so the second's evidence may be about another.
  if (first.claim.kind === "join" && next.claim.kind === "join" && first.claim.to.column !== next.claim.to.column)
    return first;
  const strength = Math.max(one, other) + ((1 - Math.max(one, other)) * Math.min(one, other)) / 2;
  return { ...first, claim, evidence: unique([...first.evidence, ...next.evidence]), strength };
}

function keyOf({ claim }: Candidate): string {
  const other = claim.kind === "join" ? claim.to.table : claim.kind === "superseded" ? claim.insteadOf : "";
  return `${gapName(targetOf(claim))} ${claim.kind} ${other}`;
}
