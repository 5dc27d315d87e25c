import type { Change } from "../catalog/facts.js";
import { fingerprint } from "../core/fingerprint.js";
import type { Verdict } from "../judge/verdict.js";

/** What a proposal is about. Memory is kept by this. */
export interface Subject {
  readonly rule: string;
  readonly table: string;
  readonly column: string | null;
  readonly term: string | null;
}

/** What a patcher hands in. */
export interface Draft {
  /** `upkeep` mends an earlier write, and has no run and no questions. */
  readonly kind: "healing" | "upkeep";
  readonly gap: Subject & {
    readonly confirmed: boolean;
    /** Of what the referee found. While it stays the same, so would a new draft. */
    readonly fingerprint: string;
  };
  /** The run that showed the gap, and its questions that the gap blocks. */
  readonly run: string | null;
  readonly questions: readonly string[];
  readonly changes: readonly Change[];
  readonly reasoning: string;
  readonly evidence: readonly string[];
  readonly confidence: number;
  /** The model that wrote it. Null: it was written from the evidence alone. */
  readonly model: string | null;
  /** The reasons of the rejections that the patcher was shown. */
  readonly memory: readonly { readonly id: string; readonly reason: string }[];
}

export interface Proof {
  readonly outcome: "PASSED" | "STILL_FAILING";
  /** False where a question has no expected answer, so that its pass only says that the query ran. */
  readonly checked: boolean;
  readonly agent: string;
  readonly model: string | null;
  readonly catalog: string;
  readonly at: string;
  readonly results: readonly {
    readonly id: string;
    readonly question: string;
    readonly verdict: Verdict;
    readonly reason: string;
    readonly sql: string | null;
    /** What still stands in its way. */
    readonly diagnosis: string | null;
    /** The id of the context that the agent saw. */
    readonly context: string | null;
  }[];
}

/**
 * `approved`: a person said yes, and the write has not been read back yet. `stale`: its target changed first.
 * `superseded`: a newer draft for the same gap took its place.
 */
export type ProposalStatus = "pending" | "approved" | "applied" | "rejected" | "stale" | "superseded";

export interface Proposal extends Draft {
  readonly id: string;
  readonly status: ProposalStatus;
  readonly digest: string;
  readonly createdAt: string;
  readonly decidedBy: string | null;
  readonly decidedAt: string | null;
  /** Why it was rejected. */
  readonly reason: string | null;
  /** Null: untried. */
  readonly trial: null;
  readonly proof: Proof | null;
  /** Why there is no proof. */
  readonly proofNote: string | null;
}

/** Covers what will be written and the text that it expects to find there. */
export function seal(changes: readonly Change[]): string {
  return fingerprint(changes);
}
