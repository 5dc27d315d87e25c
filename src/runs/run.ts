import type { AskedBack } from "../agent/agent.js";
import type { AgentSource } from "../agent/source.js";
import type { Dialect } from "../core/schema.js";
import { addUsage, costOf, NO_USAGE, type Price, type Usage } from "../core/usage.js";
import { type Summary, summarise, type Verdict } from "../judge/verdict.js";
import { turnsTo } from "../suites/conversations/threads.js";
import type { Question } from "../suites/question.js";
import type { Attempt, EarlierTurn, Result } from "./attempt/attempt.js";
import { type CauseGroup, otherCauses, type RankedGap, rankedGaps } from "./score/run-causes.js";
import { isMixed, type RunStats, runStats, tally } from "./score/run-stats.js";

/** What produced a result. */
export interface Provenance {
  readonly agent: string;
  /** Null where Metamend called no model. */
  readonly model: string | null;
  readonly catalog: string;
}

/** It holds no secret. */
export interface UsedConnection {
  readonly label: string;
  /** A fingerprint of its address and its name. */
  readonly id: string;
}

/** A run has no `model` where another agent answered, and no `agent` where the answers were ready-made. */
export type UsedConnections = {
  readonly [Name in "warehouse" | "catalog" | "agent" | "model"]?: UsedConnection | undefined;
};

/** What a person and the agent have said before a single question's run. It is not asked again. */
export interface SaidSoFar {
  readonly earlier: readonly EarlierTurn[];
  /** The questions back about this turn, each with the person's reply. */
  readonly replies: readonly AskedBack[];
}

export interface RunPlan extends Provenance {
  /** Null for a single question from `ask`. */
  readonly suite: string | null;
  readonly dialect: Dialect;
  readonly source: AgentSource;
  readonly connections: UsedConnections;
  /** The model that was chosen for this run alone. The patcher takes it too. */
  readonly chosenModel: string | null;
  readonly repeat: number;
  /** The `db_id` that was picked from the suite's file. */
  readonly db: string | null;
  /** Filters left some of the suite's questions out. */
  readonly filtered: boolean;
  /** Answers are carried over from earlier runs where their inputs are the same. */
  readonly changedOnly: boolean;
  /** The run whose answers this one judges again. */
  readonly rescores: string | null;
  /** A fingerprint of the whole catalog when the run began. */
  readonly catalogState: string | null;
  /** It was resumed on another catalog than it began with, so its answers rest on two. */
  readonly catalogChanged?: true | undefined;
  readonly price: Price | null;
  readonly soFar?: SaidSoFar | undefined;
}

/** What a suite that a program gives as a list goes by. */
export const LISTED = "A program's questions";

/** The plan of a run that is whole, fresh and unpriced. */
export const PLAIN_RUN = {
  db: null,
  filtered: false,
  changedOnly: false,
  rescores: null,
  catalogState: null,
  catalogChanged: undefined,
  price: null,
} as const;

export interface RunRecord extends RunPlan {
  readonly id: string;
  readonly createdAt: string;
  /** `unfinished`: still going, or interrupted. `stopped`: an outage or its budget ended it, and `note` says which. */
  readonly status: "unfinished" | "stopped" | "finished";
  readonly note: string | null;
  /** Wall time, summed over each time that it was resumed. Time before a crash is not in it. */
  readonly milliseconds: number | null;
}

export interface Run extends RunRecord {
  /** Of all questions. */
  readonly summary: Summary;
  /** Of the held-out questions alone. */
  readonly heldOut: Summary;
  readonly stats: RunStats;
  readonly usage: Usage;
  /** In the currency of `price`. */
  readonly cost: number | null;
  readonly gaps: readonly RankedGap[];
  readonly causes: readonly CauseGroup[];
  readonly results: readonly Result[];
}

const WORST_FIRST: readonly Verdict[] = ["fail", "error", "unjudged", "pass"];

/** An outage says more than that the run stopped afterwards. */
function worseFirst(a: Attempt, b: Attempt): number {
  const rank = ({ verdict, notAsked }: Attempt): number => WORST_FIRST.indexOf(verdict) + (notAsked ? 0.5 : 0);
  return rank(a) - rank(b);
}

const NOT_MADE: Attempt = {
  verdict: "error",
  checked: false,
  notAsked: true,
  reason: "The run did not get this far.",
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
  cost: null,
  milliseconds: 0,
  agentMilliseconds: null,
  inputs: null,
  carriedFrom: null,
};

function unasked({ id, question }: Question): EarlierTurn {
  return { id, question, sql: null, verdict: "error", answered: false };
}

export function assembleRun(
  record: RunRecord,
  questions: readonly Question[],
  attemptsOf: (question: Question) => readonly Attempt[],
): Run {
  const results = questions.map((item): Result => {
    const { id, question, holdout, unanswerable, unconfirmed, tags, follows, ambiguous } = item;
    const talk = { ...(follows && { follows }), ...(ambiguous && { ambiguous }) };
    const attempts = attemptsOf(item);
    const reason = `It was asked ${attempts.length} of ${record.repeat} times before the run stopped.`;
    const all =
      attempts.length > 0 && attempts.length < record.repeat ? [...attempts, { ...NOT_MADE, reason }] : attempts;
    const [worst = NOT_MADE] = all.toSorted(worseFirst);
    const earlier = item.previous && (worst.earlier ?? turnsTo(item.previous).map(unasked));
    const usage = attempts.map((attempt) => attempt.usage).reduce(addUsage, NO_USAGE);
    const flaky = isMixed(tally(attempts));
    const cost = costOf(usage, record.price);
    return {
      id,
      question,
      holdout,
      unanswerable,
      unconfirmed,
      tags,
      ...talk,
      ...worst,
      ...(earlier && { earlier }),
      flaky,
      usage,
      cost,
      attempts,
    };
  });
  const usage = results.map((result) => result.usage).reduce(addUsage, NO_USAGE);
  return {
    ...record,
    summary: summarise(results),
    heldOut: summarise(results.filter(({ holdout }) => holdout)),
    stats: runStats(results, record.repeat),
    usage,
    cost: costOf(usage, record.price),
    gaps: rankedGaps(results),
    causes: otherCauses(results),
    results,
  };
}
