import type { Claim } from "../../../claims/claim.js";
import { has } from "../../../claims/text.js";
import { groupBy, unique } from "../../../core/collections.js";
import { count, list } from "../../../core/prose.js";
import { hasContact } from "../../../privacy/contents.js";
import { standalone } from "../../../referee/case.js";
import type { Case } from "../../../referee/rule.js";
import {
  type Column,
  type ColumnRef,
  columnsOf,
  descend,
  isOperation,
  literalOf,
  type Term,
} from "../../../sql/atoms/term.js";
import type { Literal } from "../../../sql/quoting.js";
import type { Candidate } from "../candidate.js";
import type { TrustedQuery } from "../history/trusted-sql.js";
import type { Looks } from "./looks.js";

/** What the lessons work with. The referee's own reasoning takes it in place of a failure. */
export interface Study extends Pick<Case, "schema" | "catalog" | "privacy" | "quote"> {
  readonly probes: Looks;
  /** What the rows showed of this table by themselves, and what the lessons before have found. */
  readonly found: readonly Candidate[];
}

/** One kind of fact that SQL can show about a table. It is given the queries that read that table. */
export type Lesson = (study: Study, table: string, queries: readonly TrustedQuery[]) => Promise<Candidate[]>;

/** One way of doing something, with the queries that do it so. */
export interface Habit<Seen> {
  readonly seen: readonly [Seen, ...Seen[]];
  readonly queries: readonly TrustedQuery[];
}

/** The rarer ways of doing one thing are not held against the data. */
export const MOST_TRIED = 4;

/** The most followed first. */
export function habitsOf<Seen extends { readonly query: TrustedQuery }>(
  all: readonly Seen[],
  keyOf: (seen: Seen) => string,
): Habit<Seen>[] {
  return [...groupBy(all, keyOf).values()]
    .map((seen) => ({ seen, queries: unique(seen.map(({ query }) => query)) }))
    .sort((a, b) => b.queries.length - a.queries.length);
}

/** Whether the first has less than twice the following of the second. */
export function isContested([first, second]: readonly Pick<Habit<unknown>, "queries">[]): boolean {
  return first !== undefined && second !== undefined && first.queries.length < second.queries.length * 2;
}

/** What each but the first does, as evidence. `does` completes "Your SQL …". */
export function instead<H extends Pick<Habit<unknown>, "queries">>(
  habits: readonly H[],
  does: (habit: H) => string,
): string[] {
  return habits.slice(1).map((own) => `In ${count(own.queries.length, "query", "queries")}, it ${does(own)} instead.`);
}

/** Takes each column's sightings in turn. */
export async function byColumn<Seen extends { readonly column: Column }>(
  table: string,
  all: readonly Seen[],
  learn: (seen: readonly [Seen, ...Seen[]]) => Promise<Candidate | undefined>,
): Promise<Candidate[]> {
  const own = all.filter(({ column }) => column.table === table && column.family && column.path.length === 0);
  const found: (Candidate | undefined)[] = [];
  for (const seen of groupBy(own, ({ column }) => column.key).values()) found.push(await learn(seen));
  return found.filter((one) => one !== undefined);
}

export interface Following extends Pick<Candidate, "evidence" | "isDoubtful"> {
  readonly follow: readonly TrustedQuery[];
  /** Those of them that also follow it are left out. */
  readonly against: readonly TrustedQuery[];
  /** Completes "Your SQL …". */
  readonly does: string;
  /** Where twenty queries agree, and none differs. */
  readonly strength: number;
}

export function candidate(claim: Claim, { does, evidence, isDoubtful, strength, ...given }: Following): Candidate {
  const followers = new Set(given.follow);
  const [follow, against] = [followers.size, unique(given.against).filter((query) => !followers.has(query)).length];
  const sources = [...groupBy(followers, ({ source }) => source)].map(([source, same], _, all) =>
    all.length > 1 ? `${source} (${same.length})` : source,
  );
  const others =
    against === 0 ? "None does otherwise" : `${count(against, "other")} ${against > 1 ? "do" : "does"} not`;
  const share = (follow + 1) / (follow + against + 2);
  return {
    claim,
    evidence: [
      `Your SQL ${does} in ${count(follow, "distinct query", "distinct queries")}, from ${list(sources)}. ${others}.`,
      ...evidence,
    ],
    support: { follow, against },
    isDoubtful,
    strength: strength * (0.7 + 0.3 * share) * (isDoubtful ? 0.6 : 1),
  };
}

export function hasPlaceholder(...terms: readonly Term[]): boolean {
  return descend(...terms).some((term) => isOperation(term, "parameter"));
}

/** Formats, units, separators, days and zones. Any other text in a query may be about a person. */
const TECHNICAL =
  /^([^\p{L}\p{N}]*|.{1,3}|[^\p{L}]*(%\p{L}[^\p{L}]*)+|[YMDHISF\d\W]*[YDH]{2}[YMDHISF\d\W]*|\d{4}-\d\d-\d\d[\d :T]*|[-+\d. ]*(milli)?(second|minute|hour|day|month|year)s?|(unix)?epoch|localtime|\w+\/\w+)$/u;

/** An expression as it may be shown. Undefined where it has a placeholder, or a constant that may be someone's data. */
export function shownSql(study: Study, term: Term): string | undefined {
  const texts = descend(term).flatMap((part) => (part.kind === "value" && part.type === "text" ? part.value : []));
  const compares = descend(term).some(
    (part) => isOperation(part, "=", "<>", "in", "like") && part.args.some(literalOf),
  );
  const isSafe = !compares && texts.every((text) => TECHNICAL.test(text) && !hasContact(text)) && !hasPlaceholder(term);
  return isSafe ? standalone(study, { sql: term.sql, columns: columnsOf(term) }) : undefined;
}

/** A constant from history is only ever shown where the column is known to have it, and may show it. */
export async function areStored({ probes }: Study, ref: ColumnRef, values: readonly Literal[]): Promise<boolean> {
  const all = await probes.values(ref);
  return all !== undefined && values.every((value) => has(all.stored, value));
}
