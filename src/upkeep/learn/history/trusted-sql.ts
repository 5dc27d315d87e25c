import { setImmediate as yieldToOthers } from "node:timers/promises";
import { findNamed } from "../../../core/names.js";
import { count } from "../../../core/prose.js";
import type { Known } from "../../../sql/atoms/blocks.js";
import { type Reading, readQuery } from "../../../sql/atoms/reading.js";
import { OWN_MARK } from "../../../warehouse/warehouse.js";
import { MAX_TOKENS, PLACEHOLDER, type Statement, sqlOf, visitStatements } from "./statements.js";

/** The most distinct queries that are learned from. Those that ran most often are taken. */
export const MAX_QUERIES = 10_000;

/** What copying from a page, or an export of fixed width, leaves in place of a space. */
const NO_SPACE = /[\u00A0\0]/g;

/** Each completes "Skipped 3: …". */
const REASONS = {
  other: "not a query",
  own: "run by Metamend",
  tested: "an agent's answer that did not pass, or for a held-out question",
  failed: "failed when it ran",
  unreadable: "cut short, or SQL that Metamend cannot read",
  long: `longer than ${count(MAX_TOKENS, "word")} and signs`,
  elsewhere: "on no table of this warehouse, or on a column that is gone",
  rare: `not among the ${count(MAX_QUERIES, "query", "queries")} that ran most`,
};
export type Skip = keyof typeof REASONS;

export interface SqlSource {
  readonly name: string;
  /** `take` is given a statement or a script. */
  visit(take: (sql: string) => void, skip: (why: Skip) => void): void;
}

/** A distinct query. A value that differs between its runs is a placeholder in it. */
export interface TrustedQuery extends Reading {
  /** The first source that has it. */
  readonly source: string;
}

export interface TrustedSql {
  readonly queries: readonly TrustedQuery[];
  /** Each source that has any statement, with how many distinct queries it added. */
  readonly read: readonly { readonly source: string; readonly statements: number; readonly queries: number }[];
  /** The statements that were not learned from. */
  readonly skipped: readonly { readonly source: string; readonly reason: string; readonly statements: number }[];
}

interface Seen extends Pick<Statement, "between"> {
  values: readonly string[];
  /** How many times each source has it, by the source's place. */
  readonly runs: Map<number, number>;
  total: number;
}

/** `distrusted` is SQL that nothing may be learned from, though a history has it. */
export async function readTrustedSql(
  sources: readonly SqlSource[],
  known: Known,
  distrusted: readonly string[],
  signal?: AbortSignal,
): Promise<TrustedSql> {
  const tallies = sources.map(({ name }) => ({ name, statements: 0, queries: 0, skips: new Map<Skip, number>() }));
  const skip = (place: number, why: Skip, times = 1): unknown =>
    tallies[place]?.skips.set(why, (tallies[place].skips.get(why) ?? 0) + times);
  const isDistrusted = matcherOf(distrusted, known);
  const shapes = new Map<string, Seen>();
  for (const [place, tally] of tallies.entries()) {
    const meet = (statement: Statement | Skip): void => {
      tally.statements += 1;
      if (typeof statement === "string") skip(place, statement);
      else if (isDistrusted(statement)) skip(place, "tested");
      else shapes.set(statement.shape, seenAgain(shapes.get(statement.shape), statement, place));
    };
    const take = (sql: string): void =>
      visitStatements(sql.replace(NO_SPACE, " "), known.dialect, (statement, opening) =>
        meet(opening.includes(OWN_MARK) ? "own" : statement),
      );
    sources[place]?.visit(take, meet);
  }

  const queries: TrustedQuery[] = [];
  for (const [i, seen] of [...shapes.values()].sort((a, b) => b.total - a.total).entries()) {
    if (i % 100 === 99) await yieldToOthers().then(() => signal?.throwIfAborted());
    const reading = i < MAX_QUERIES ? readingOf(sqlOf(seen), known) : "rare";
    const tally = tallies[Math.min(...seen.runs.keys())];
    if (typeof reading === "string") for (const [place, times] of seen.runs) skip(place, reading, times);
    else if (tally) {
      tally.queries += 1;
      queries.push({ ...reading, source: tally.name });
    }
  }
  return {
    queries,
    read: tallies.flatMap(({ name, skips: _, ...counts }) =>
      counts.statements > 0 ? { source: name, ...counts } : [],
    ),
    skipped: tallies.flatMap(({ name, skips }) =>
      [...skips].map(([why, statements]) => ({ source: name, reason: REASONS[why], statements })),
    ),
  };
}

/** A dashboard's query counts once, however often it ran and whatever it was asked. */
function seenAgain(seen: Seen | undefined, { between, values }: Statement, place: number): Seen {
  const own = seen ?? { between, values, runs: new Map<number, number>(), total: 0 };
  own.total += 1;
  own.runs.set(place, (own.runs.get(place) ?? 0) + 1);
  // A digest's placeholders say nothing against the values that a log has for them.
  if (values.every((value) => value === PLACEHOLDER)) return own;
  if (own.total === 2 && own.values.every((value) => value === PLACEHOLDER)) return { ...own, between, values };
  const isKept = (value: string, i: number): boolean =>
    values.length === own.values.length ? values[i] === value : values.includes(value);
  own.values = own.values.map((value, i) => (isKept(value, i) ? value : PLACEHOLDER));
  return own;
}

function readingOf(sql: string, known: Known): Reading | Skip {
  const reading = readQuery(sql, known);
  if (!reading) return "unreadable";
  const isHere = ({ table }: { readonly table: string }): boolean => findNamed(known.tables, table) !== undefined;
  const isGone = reading.mentions.some((column) => column.family === undefined && isHere(column));
  return reading.tables.some(isHere) && !isGone ? reading : "elsewhere";
}

function matcherOf(queries: readonly string[], { dialect }: Known): (statement: Statement) => boolean {
  const keys = new Set<string>();
  const exactly = ({ shape, values }: Statement): string => [shape, ...values].join("\n");
  for (const sql of queries)
    visitStatements(sql, dialect, (own) => typeof own === "string" || keys.add(exactly(own)).add(own.outline));
  return (own) => keys.has(own.values.every((value) => value === PLACEHOLDER) ? own.outline : exactly(own));
}
