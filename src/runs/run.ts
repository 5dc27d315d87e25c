import type { AgentSource } from "../agent/source.js";
import type { Dialect } from "../core/schema.js";
import { type Summary, summarise, type Verdict } from "../judge/verdict.js";
import { addUsage, NO_USAGE, type Usage } from "../models/model.js";
import type { Question } from "../suites/question.js";
import type { Attempt, Result } from "./attempt.js";
import { type CauseGroup, otherCauses, type RankedGap, rankedGaps } from "./run-causes.js";

/** What produced a result. */
export interface Provenance {
  readonly agent: string;
  /** Null where Metamend called no model. */
  readonly model: string | null;
  readonly catalog: string;
}

export interface RunPlan extends Provenance {
  /** Null for a single question from `ask`. */
  readonly suite: string | null;
  readonly dialect: Dialect;
  readonly source: AgentSource;
  /** The model that was chosen for this run alone. The patcher takes it too. */
  readonly chosenModel: string | null;
  readonly repeat: number;
}

export interface RunRecord extends RunPlan {
  readonly id: string;
  readonly createdAt: string;
  /** `unfinished`: still going, or interrupted. `stopped`: an outage ended it, and `note` says which. */
  readonly status: "unfinished" | "stopped" | "finished";
  readonly note: string | null;
}

export interface Run extends RunRecord {
  /** Of all questions. */
  readonly summary: Summary;
  /** Of the held-out questions alone. */
  readonly heldOut: Summary;
  readonly usage: Usage;
  readonly gaps: readonly RankedGap[];
  readonly causes: readonly CauseGroup[];
  readonly results: readonly Result[];
}

const WORST_FIRST: readonly Verdict[] = ["fail", "error", "unjudged", "pass"];

const NOT_TRIED: Attempt = {
  verdict: "error",
  checked: false,
  reason: "Not tried: the run did not get this far.",
  notes: [],
  sql: null,
  confidence: null,
  assumptions: [],
  result: null,
  expected: null,
  difference: null,
  context: null,
  diagnosis: null,
  usage: NO_USAGE,
  modelVersion: null,
  milliseconds: 0,
};

export function assembleRun(
  record: RunRecord,
  questions: readonly Question[],
  attemptsOf: (question: Question) => readonly Attempt[],
): Run {
  const results = questions.map((item): Result => {
    const { id, question, holdout, tags } = item;
    const attempts = attemptsOf(item);
    const all = attempts.length < record.repeat ? [...attempts, NOT_TRIED] : attempts;
    const [worst = NOT_TRIED] = all.toSorted((a, b) => WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict));
    const usage = attempts.map((attempt) => attempt.usage).reduce(addUsage, NO_USAGE);
    return { id, question, holdout, tags, ...worst, usage, attempts };
  });
  return {
    ...record,
    summary: summarise(results),
    heldOut: summarise(results.filter(({ holdout }) => holdout)),
    usage: results.map(({ usage }) => usage).reduce(addUsage, NO_USAGE),
    gaps: rankedGaps(results),
    causes: otherCauses(results),
    results,
  };
}
