import type { Catalog } from "../../catalog/catalog.js";
import { type Change, changesBetween } from "../../catalog/facts.js";
import { counted, isUnchecked, type Judged, summarise } from "../../judge/verdict.js";
import { pairQuestions } from "../../suites/identity.js";
import type { Provenance } from "../run.js";
import { isMixed, meanRate, tally } from "./run-stats.js";
import { chanceOfDifference, chanceOfLead, type Rate, type Tally } from "./statistics.js";

/** A difference that chance gives less often than this is more than noise. */
const SIGNIFICANCE = 0.05;

/** A single earlier try can never make a shift significant, so one this large counts by its size. */
const LARGE_SHIFT = 0.75;

/** As much of a run as a comparison needs, which a JSON report also has. */
export interface Comparable extends Provenance {
  readonly id: string;
  readonly catalogState: string | null;
  readonly results: readonly ComparableResult[];
}

interface ComparableResult extends Judged {
  readonly id: string;
  readonly question: string;
  readonly holdout: boolean;
  readonly reason: string;
  readonly context: { readonly id: string } | null;
  readonly attempts: readonly Judged[];
}

/** `skipped`: one of the runs has no pass or fail for it. */
export const MOVEMENTS = ["broken", "fixed", "flaky", "unchanged", "skipped", "added", "removed"] as const;
export type Movement = (typeof MOVEMENTS)[number];

export interface ComparedQuestion {
  readonly id: string;
  readonly question: string;
  readonly outcome: Movement;
  readonly holdout: boolean;
  readonly before: (Tally & Pick<Judged, "verdict" | "notAsked">) | null;
  readonly after: ComparedQuestion["before"];
  /** The later run's, if it has the question. */
  readonly reason: string;
  readonly contextChanged: boolean;
}

/** How some of the questions moved. */
export interface Moves {
  readonly summary: Readonly<Record<Movement, number>>;
  /**
   * Of those that both runs have and the earlier one judged, but for those that met an outage.
   * `pValue`: how often chance alone gives a difference this large, in either direction.
   */
  readonly difference: {
    readonly points: number;
    readonly of: number;
    readonly pValue: number;
    readonly significant: boolean;
  } | null;
}

/** Its own moves are of all questions, which is what a gate goes by. */
export interface Comparison extends Moves {
  /** Each rate is of the questions that both runs have, but for those that met an outage. */
  readonly before: Provenance & { readonly id: string; readonly passRate: Rate | null };
  readonly after: Comparison["before"];
  /** Null where none is held out. A gain on the questions that fixes were drafted from says less than one on the others. */
  readonly apart: Readonly<Record<"open" | "heldOut", Moves>> | null;
  /** Null where one of the two catalogs is not known. */
  readonly catalogChanges: readonly Change[] | null;
  readonly questions: readonly ComparedQuestion[];
}

/** One question in both runs, or in only one. */
interface Pair {
  readonly old: ComparableResult | undefined;
  readonly now: ComparableResult | undefined;
  readonly compared: ComparedQuestion;
}

export async function compareRuns(
  before: Comparable,
  after: Comparable,
  catalogOf: (state: string | null) => Promise<Catalog | undefined>,
): Promise<Comparison> {
  const twins = pairQuestions(before.results, after.results, true);
  const paired = new Set(twins.values());
  const pair = (old: Pair["old"], now: Pair["now"]): Pair => ({ old, now, compared: compareQuestion(old, now) });
  const pairs = [
    ...after.results.map((result) => pair(twins.get(result), result)),
    ...before.results.filter((result) => !paired.has(result)).map((result) => pair(result, undefined)),
  ];
  const both = triedInBoth(pairs);
  const side = ({ id, agent, model, catalog }: Comparable, which: "a" | "b"): Comparison["before"] => ({
    ...{ id, agent, model, catalog },
    passRate: meanRate(both.map((tried) => tried[which])),
  });
  const [open = [], heldOut = []] = [false, true].map((held) =>
    pairs.filter(({ compared }) => compared.holdout === held),
  );
  const same = before.catalogState !== null && before.catalogState === after.catalogState;
  const [old, now] = same ? [] : [await catalogOf(before.catalogState), await catalogOf(after.catalogState)];
  return {
    before: side(before, "a"),
    after: side(after, "b"),
    ...movesOf(pairs),
    apart: heldOut.length > 0 ? { open: movesOf(open), heldOut: movesOf(heldOut) } : null,
    catalogChanges: same ? [] : old && now ? changesBetween(old, now) : null,
    questions: pairs.map(({ compared }) => compared),
  };
}

function triedInBoth(pairs: readonly Pair[]) {
  return pairs
    .flatMap(({ old, now }) =>
      old && now ? { a: outOfAll(old), b: outOfAll(now), known: isJudged(old), judged: isJudged(now) } : [],
    )
    .filter(({ a, b }) => a.tries > 0 && b.tries > 0);
}

function movesOf(pairs: readonly Pair[]): Moves {
  const both = triedInBoth(pairs);
  // A pass that is no longer judged is a loss. One that was not judged before is no gain.
  const changes = both.filter(({ known }) => known).map(({ a, b }) => share(b) - share(a));
  const pValue = chanceOfDifference(changes);
  const points = Number(((100 * changes.reduce((sum, change) => sum + change, 0)) / changes.length).toFixed(6));
  const difference = { points, of: changes.length, pValue, significant: pValue < SIGNIFICANCE };
  const counts = MOVEMENTS.map((name) => [name, pairs.filter(({ compared }) => compared.outcome === name).length]);
  return {
    summary: Object.fromEntries(counts),
    difference: both.some(({ known, judged }) => known && judged) ? difference : null,
  };
}

function isJudged({ attempts }: ComparableResult): boolean {
  return tally(attempts).tries > 0;
}

/** An unjudged attempt is a try that did not pass. An outage is no try. */
function outOfAll({ attempts }: ComparableResult): Tally {
  const { pass, fail, unjudged } = summarise(attempts);
  return { passed: pass, tries: pass + fail + unjudged };
}

function share({ passed, tries }: Tally): number {
  return passed / tries;
}

function compareQuestion(old: ComparableResult | undefined, now: ComparableResult | undefined): ComparedQuestion {
  const [before = null, after = null] = [old, now].map(
    (result) => result && { verdict: counted(result), notAsked: result.notAsked, ...tally(result.attempts) },
  );
  const { id = "", question = "", reason = "", holdout = false } = now ?? old ?? {};
  const contextChanged = Boolean(old?.context && now?.context && old.context.id !== now.context.id);
  // That a query runs proves nothing, but that it has stopped running is a break.
  const stopped = old && isUnchecked(old) && now?.attempts.every(({ verdict }) => verdict === "fail");
  const outcome = stopped && after?.tries ? "broken" : movement(before, after);
  return { id, question, holdout, outcome, before, after, reason, contextChanged };
}

function movement(before: Tally | null, after: Tally | null): Movement {
  if (!before || !after) return before ? "removed" : "added";
  if (before.tries === 0 || after.tries === 0) return "skipped";
  const mixed = isMixed(before) || isMixed(after);
  if (share(before) === share(after)) return mixed ? "flaky" : "unchanged";
  const improved = share(after) > share(before);
  // From 10 of 10 to 1 of 10 is a break, though it still passes now and then.
  const chance = improved ? chanceOfLead(after, before) : chanceOfLead(before, after);
  if (mixed && chance >= SIGNIFICANCE && Math.abs(share(after) - share(before)) < LARGE_SHIFT) return "flaky";
  return improved ? "fixed" : "broken";
}
