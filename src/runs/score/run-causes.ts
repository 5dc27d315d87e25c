import { groupBy } from "../../core/collections.js";
import { gapKey } from "../../core/subject.js";
import type { Cause, Fault, Gap } from "../../referee/diagnosis.js";
import { isOpenToHealing } from "../../suites/question.js";
import type { Result } from "../attempt/attempt.js";

/** One gap, with each question that it blocks. */
export interface BlockingGap {
  readonly key: string;
  /** As each failure showed it, the confirmed ones first. */
  readonly sightings: readonly [Gap, ...Gap[]];
  readonly questions: readonly string[];
}

/** A run's gaps, those that block the most questions first and missing owners last. */
export function blockingGaps({ results }: { readonly results: readonly Result[] }): BlockingGap[] {
  const seen = results
    .filter(isOpenToHealing)
    .flatMap(({ id, attempts }) =>
      attempts.flatMap(({ diagnosis }) => diagnosis?.gaps ?? []).map((gap) => ({ id, gap })),
    )
    .sort((a, b) => Number(b.gap.confirmed) - Number(a.gap.confirmed));
  const isOwner = ({ sightings }: BlockingGap): number => Number(sightings[0].finding.kind === "owner");
  return [...groupBy(seen, ({ gap }) => gapKey(gap))]
    .map(
      ([key, [first, ...rest]]): BlockingGap => ({
        key,
        sightings: [first.gap, ...rest.map(({ gap }) => gap)],
        questions: [...new Set([first, ...rest].map(({ id }) => id))],
      }),
    )
    .sort((a, b) => isOwner(a) - isOwner(b) || b.questions.length - a.questions.length);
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

export type RankedGap = Omit<Gap, "finding" | "marks"> & { readonly questions: readonly string[] };

/** {@link blockingGaps}, each as its best sighting showed it. */
export function rankedGaps(results: readonly Result[]): RankedGap[] {
  return blockingGaps({ results }).map(({ sightings: [{ finding: _, marks: __, ...gap }], questions }) => ({
    ...gap,
    questions,
  }));
}
