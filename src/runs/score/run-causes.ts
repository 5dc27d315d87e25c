import { mergeClaims } from "../../claims/claim.js";
import { groupBy, unique } from "../../core/collections.js";
import { gapKey, type Lookups } from "../../core/subject.js";
import { type Cause, type Fault, type Gap, isClaim } from "../../referee/diagnosis.js";
import { isOpenToHealing } from "../../suites/question.js";
import type { Result } from "../attempt/attempt.js";

/** One gap, with each question that it blocks. */
export interface BlockingGap {
  readonly key: string;
  /** As each failure showed it, the confirmed ones first. */
  readonly sightings: readonly [Gap, ...Gap[]];
  /** Empty where it fails none, and only makes the agent look the fact up. */
  readonly questions: readonly string[];
  readonly lookedUp?: Lookups | undefined;
}

/** A run's gaps: those that block the most questions first, then those that cost the most steps, and missing owners last. */
export function blockingGaps({ results }: { readonly results: readonly Result[] }): BlockingGap[] {
  const seen = results
    .filter(isOpenToHealing)
    .flatMap(({ id, attempts }) =>
      attempts.flatMap(({ diagnosis }) => diagnosis?.gaps ?? []).map((gap) => ({ id, gap })),
    )
    .sort((a, b) => Number(b.gap.confirmed) - Number(a.gap.confirmed));
  const isOwner = ({ sightings }: BlockingGap): number => Number(sightings[0].finding.kind === "owner");
  const steps = ({ lookedUp }: BlockingGap): number => lookedUp?.steps ?? 0;
  const gaps = new Map<string, BlockingGap>();
  for (const [key, [first, ...rest]] of groupBy(seen, ({ gap }) => gapKey(gap))) {
    const questions = unique([first, ...rest].map(({ id }) => id));
    gaps.set(key, { key, sightings: [first.gap, ...rest.map(({ gap }) => gap)], questions });
  }
  for (const behind of gapsBehindPasses(results)) {
    const failing = gaps.get(behind.key);
    gaps.set(behind.key, failing ? withPasses(failing, behind) : behind);
  }
  return [...gaps.values()].sort(
    (a, b) => isOwner(a) - isOwner(b) || b.questions.length - a.questions.length || steps(b) - steps(a),
  );
}

function gapsBehindPasses(results: readonly Result[]): BlockingGap[] {
  const seen = results
    .filter(isOpenToHealing)
    .flatMap(({ id, attempts }) =>
      attempts.flatMap(({ lookedUp = [] }) => lookedUp).map(({ steps, ...gap }) => ({ id, gap, cost: steps.length })),
    );
  return [...groupBy(seen, ({ gap }) => gapKey(gap))].map(([key, same]) => {
    // A question that is repeated counts once, with what it cost the first time.
    const once = [...groupBy(same, ({ id }) => id).values()].map(([first]) => first);
    const steps = once.reduce((sum, { cost }) => sum + cost, 0);
    const sightings = agreeing(
      [same[0].gap],
      once.slice(1).map(({ gap }) => gap),
    );
    return { key, sightings, questions: [], lookedUp: { questions: once.map(({ id }) => id), steps } };
  });
}

/** A pass adds to what failures have shown. It does not vouch for what they have only hinted at. */
function withPasses(failing: BlockingGap, { sightings, lookedUp }: BlockingGap): BlockingGap {
  const [{ supported }] = failing.sightings;
  return { ...failing, sightings: agreeing(failing.sightings, supported ? sightings : []), lookedUp };
}

/** What passes show never holds up a draft by disputing it. */
function agreeing(known: BlockingGap["sightings"], more: readonly Gap[]): BlockingGap["sightings"] {
  const [first, ...rest] = more.length > 0 ? known.map(({ finding }) => finding).filter(isClaim) : [];
  let sum = first && mergeClaims([first, ...rest]);
  const added = more.filter(({ finding }) => {
    const merged = sum && isClaim(finding) ? mergeClaims([sum, finding]) : undefined;
    sum = merged ?? sum;
    return merged !== undefined;
  });
  return [...known, ...added];
}

/** Failures with one cause that is not the catalog's, for whoever owns the agent or the suite. */
export interface CauseGroup {
  readonly fault: Fault;
  readonly cause: Cause | null;
  readonly questions: readonly string[];
  readonly examples: readonly { readonly id: string; readonly question: string; readonly reason: string }[];
}

const EXAMPLES = 3;

/** The agent's first, then the suite's, and within each the commonest. */
export function otherCauses(results: readonly Result[]): CauseGroup[] {
  const faults: readonly Fault[] = ["agent", "suite", "unknown"];
  const others = results.flatMap(({ id, question, diagnosis }) =>
    diagnosis && diagnosis.fault !== "catalog" ? { id, question, ...diagnosis } : [],
  );
  return [...groupBy(others, ({ fault, cause }) => cause ?? fault).values()]
    .map((same) => ({
      fault: same[0].fault,
      cause: same[0].cause,
      questions: same.map(({ id }) => id),
      examples: same.slice(0, EXAMPLES).map(({ id, question, reason }) => ({ id, question, reason })),
    }))
    .sort((a, b) => faults.indexOf(a.fault) - faults.indexOf(b.fault) || b.questions.length - a.questions.length);
}

export type RankedGap = Omit<Gap, "finding" | "marks"> & Pick<BlockingGap, "questions" | "lookedUp">;

/** {@link blockingGaps}, each as its best sighting showed it. */
export function rankedGaps(results: readonly Result[]): RankedGap[] {
  return blockingGaps({ results }).map(({ sightings: [{ finding: _, marks: __, ...gap }], questions, lookedUp }) => ({
    ...gap,
    questions,
    ...(lookedUp && { lookedUp }),
  }));
}
