import { groupBy } from "../core/collections.js";
import { count, list } from "../core/prose.js";
import { gapName } from "../core/subject.js";
import type { CatalogCheck } from "../upkeep/check/catalog-check.js";
import type { TrustedSql } from "../upkeep/learn/history/trusted-sql.js";

const NAMES_SHOWN = 6;

export function checkSummary({
  tables,
  checked,
  sampled,
  stale,
  setAside,
  unchecked,
  uncheckable,
}: CatalogCheck): string {
  const verdict =
    stale.length > 0
      ? `${stale.length} ${stale.length === 1 ? "is" : "are"} stale`
      : `none is ${setAside.length > 0 ? "newly " : ""}stale`;
  return [
    `Checked ${count(checked, "statement")} about ${count(tables, "table")}${checked > 0 ? `: ${verdict}` : ""}.`,
    sampled > 0 && `${sampled} held in a sample of a big table, which is no proof.`,
    unchecked.length > 0 && `${count(unchecked.length, "more statement")} could not be checked.`,
    uncheckable > 0 &&
      `${count(uncheckable, "sentence says", "sentences say")} nothing that the check can hold against the data.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** The places that could not be checked, beside each reason. */
export function uncheckedRows({ unchecked }: CatalogCheck): [string, string][] {
  return [...groupBy(unchecked, ({ why }) => why)].map(([why, all]) => [some(all.map(gapName)), why]);
}

export function missingLine({ missing }: CatalogCheck): string | undefined {
  return missing.length > 0
    ? `The warehouse lacks ${some(missing)}, so what is said of that was not checked.`
    : undefined;
}

interface Health {
  readonly columns: number;
  readonly described: number;
  readonly checkedAt: string | null;
  readonly trueAt: string | null;
  readonly statements: Readonly<Record<"true" | "sampled" | "stale" | "setAside" | "unchecked", number>>;
  readonly changed: number;
  readonly questions: number;
}

/** How much is written, when it was found true, and what rests on it. Keys count as statements. */
export function healthFacts({
  columns,
  described,
  checkedAt,
  trueAt,
  statements,
  changed,
  questions,
}: Health): string[] {
  const all = Object.values(statements).reduce((sum, some) => sum + some);
  const day = (at: string): string => at.slice(0, "YYYY-MM-DD".length);
  const truth = (at: string): string => {
    if (all === 0) return changed > 0 ? `checked on ${day(at)}` : `nothing to check on ${day(at)}`;
    if (statements.true === 0) return `checked on ${day(at)}${trueAt ? `, and last found true on ${day(trueAt)}` : ""}`;
    const found = `${statements.true < all ? `${statements.true} of ` : ""}${count(all, "statement")} found true on ${day(at)}`;
    return trueAt && statements.true < all && day(trueAt) < day(at) ? `${found}, and all on ${day(trueAt)}` : found;
  };
  return [
    `${described} of ${count(columns, "column")} described`,
    checkedAt ? truth(checkedAt) : "never checked",
    ...(questions > 0 ? [`${count(questions, "question rests", "questions rest")} on it`] : []),
  ];
}

export function learnSummary(learning: { proposals: readonly unknown[]; drafted: number; heldBack: number }): string {
  const { proposals, drafted, heldBack } = learning;
  const earlier = proposals.length - drafted;
  return [
    drafted + earlier + heldBack === 0
      ? "Found nothing to propose."
      : `Drafted ${drafted > 0 ? count(drafted, "proposal") : "nothing new"}.`,
    earlier > 0 && `${earlier} from before still ${earlier === 1 ? "waits" : "wait"}.`,
    heldBack > 0 && `${heldBack} more ${heldBack === 1 ? "is" : "are"} held back: decide on these, and learn again.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Each source of SQL, beside what came of reading it. */
export function sqlReadRows({ read, skipped }: Omit<TrustedSql, "queries">): [string, string][] {
  return read.map(({ source, statements, queries }) => [
    source,
    [
      `${count(statements, "statement")}, with ${queries} distinct ${queries === 1 ? "query" : "queries"} to learn from.`,
      ...skipped.flatMap((own) => (own.source === source ? `Skipped ${own.statements}: ${own.reason}.` : [])),
    ].join(" "),
  ]);
}

function some(names: readonly string[]): string {
  const all = [...new Set(names)];
  return list(all.length > NAMES_SHOWN ? [...all.slice(0, NAMES_SHOWN), `${all.length - NAMES_SHOWN} more`] : all);
}
