import type { Reversal } from "../catalog/catalog.js";
import { type Change, describeFact } from "../catalog/facts.js";
import type { Claim } from "../claims/claim.js";
import type { AnswerForm } from "../claims/form.js";
import { fingerprint } from "../core/fingerprint.js";
import type { Target } from "../core/names.js";
import { capitalise } from "../core/prose.js";
import type { Subject } from "../core/subject.js";
import { NO_USAGE, type Usage } from "../core/usage.js";
import type { Proof, Trial } from "./outcomes.js";

/** The kinds that no failed question leads to, and why each has no trial. What a kind does is in app/review/kinds/. */
const UNTRIED = {
  upkeep: "It is for no question.",
  check: "It follows from a check of the data, and is for no question.",
  learn: "It was learned from the data or from your team's SQL, and is for no question.",
  impact: "It follows from a schema change, and is for no question.",
  incident: "It repairs data, and is for no question.",
};

/** What a patcher hands in. */
export interface Draft {
  /** Only `healing` has a run and questions. */
  readonly kind: "healing" | keyof typeof UNTRIED;
  readonly repair?: Repair;
  /** The impact review that it comes from. */
  readonly impact?: string;
  readonly gap: Subject & {
    readonly confirmed: boolean;
    /** Of what the referee found. While it stays the same, so would a new draft. */
    readonly fingerprint: string;
  };
  /** The run that showed the gap, and its questions that the gap blocks. */
  readonly run: string | null;
  readonly questions: readonly string[];
  readonly changes: readonly Change[];
  /** What its text says about the data, as values that can be checked again. */
  readonly claims: readonly Claim[];
  /** The other gaps that each of its questions has too. It heals none of them without their drafts. */
  readonly companions: readonly Subject[];
  readonly reasoning: string;
  readonly evidence: readonly string[];
  readonly confidence: number;
  /** The model that wrote it, or the person. With neither, it was written from the evidence alone. */
  readonly model: string | null;
  readonly author: string | null;
  /** The words that it adds, where it is text. With `replace`, they stand in place of what is there. */
  readonly wording: OwnText | null;
  /** Set, and `changes` empty, where only a person can say what to write. */
  readonly ask: Ask | null;
  /** The proposal that it edits, answers or drafts again. */
  readonly follows: string | null;
  /** Set where it replaces one that waited, whose place in the queue it keeps. */
  readonly queuedAt?: string;
  /** The entries of the memory that shaped it. */
  readonly memory: readonly Citation[];
  /** The memory's revision when it was drafted. Unset on what a person wrote or chose, which never follows the memory. */
  readonly recalled?: number | undefined;
  readonly trial: Trial | null;
  /** Why there is no trial. */
  readonly trialNote: string | null;
  /** Of drafting and trying it, the drafts that lost included. */
  readonly usage: Usage;
}

/** An entry of the memory, as it read when a draft used it. */
export interface Citation {
  readonly id: string;
  readonly reason: string;
  /** Who wrote the reason, where that was recorded. */
  readonly by?: string;
}

/** What a proposal for incidents does about them. Its files are among its changes. */
export interface Repair {
  readonly incidents: readonly string[];
  readonly option: string;
  /** All that the plan offered. */
  readonly options: readonly string[];
  readonly stacks: readonly string[];
  /** Where its files go, from the project's folder. */
  readonly folder: string;
  /** Every table and column that its SQL reads. The catalog must still have them when it is approved. */
  readonly names: readonly Target[];
  /** What its SELECTs returned. Null where it has none, or they were not run. */
  readonly rows: { readonly total: number; readonly kept: number; readonly quarantined: number } | null;
  /** Why the model had no say. */
  readonly modelProblem: string | null;
}

export interface OwnText {
  readonly text: string;
  readonly replace: boolean;
  /** Set where it stands in place of only these words of what is there. It may then be empty. */
  readonly inPlaceOf?: string;
}

export interface Ask {
  readonly question: string;
  /** The table's owners. */
  readonly of: readonly string[];
  /** Where the answer is an owner: those that the catalog has. */
  readonly choices: readonly string[];
  /** The rows and boxes that fit it. With none, it takes only free words. */
  readonly form?: AnswerForm;
  /** The words of the catalog that an answer takes the place of. With none, it is added. */
  readonly inPlaceOf?: string;
}

/** A draft that no failed question led to, and that the evidence alone decides. */
export function plainDraft(
  own: Pick<Draft, "changes" | "reasoning" | "evidence"> & Partial<Draft> & { readonly kind: keyof typeof UNTRIED },
  subject: Subject,
  found: string,
): Draft {
  return {
    gap: { ...subject, confirmed: true, fingerprint: found.slice(0, 16) },
    run: null,
    questions: [],
    claims: [],
    companions: [],
    confidence: 1,
    model: null,
    author: null,
    wording: null,
    ask: null,
    follows: null,
    memory: [],
    trial: null,
    trialNote: UNTRIED[own.kind],
    usage: NO_USAGE,
    ...own,
  };
}

/** Saved before each write, so that any later start can finish it or undo it. */
export interface Journal {
  /** The places in `changes` of those that the catalog did not have already. A revert takes back only these. */
  readonly own: readonly number[];
  /** Once it is being taken back: how, by whom, and the status in which that ends. */
  readonly undo: (Reversal & { readonly actor: string; readonly to: "reverted" | "stale" }) | null;
  /** What became of a write that was interrupted. */
  readonly recovery: "finished" | "undone" | null;
  readonly writtenAt: string | null;
}

/** docs/review.md explains each. */
export type ProposalStatus =
  "asking" | "pending" | "approved" | "applied" | "rejected" | "stale" | "superseded" | "reverting" | "reverted";

export interface Proposal extends Draft {
  readonly id: string;
  readonly status: ProposalStatus;
  readonly digest: string;
  readonly createdAt: string;
  readonly decidedBy: string | null;
  readonly decidedAt: string | null;
  /** Why it was rejected or reverted. */
  readonly reason: string | null;
  /** Null until its write begins. */
  readonly journal: Journal | null;
  readonly proof: Proof | null;
  /** Why there is no proof. */
  readonly proofNote: string | null;
}

/** It says something about a table or column that is there, and is no record, repair or mend of an earlier write. */
export function describesData({ kind }: Pick<Draft, "kind">): boolean {
  return kind === "healing" || kind === "check" || kind === "learn";
}

/** It comes from `catalog check` or `catalog learn`, so no question waits for it, and it has no trial or proof to speak of. */
export function isFromData({ kind }: Pick<Draft, "kind">): boolean {
  return kind === "check" || kind === "learn";
}

export function queuedAt(proposal: Proposal): string {
  return proposal.queuedAt ?? proposal.createdAt;
}

/** A person typed it for this very proposal. A draft that takes a reviewer's wording from the memory cites that entry. */
export function isOwnText({ author, memory }: Pick<Draft, "author" | "memory">): boolean {
  return author !== null && memory.length === 0;
}

/** What it asks or would write, to be read away from its page. */
export function proposedText({ ask, wording, changes, reasoning }: Draft): string {
  const line = (change: Change): string =>
    change.after === null
      ? `Removes the ${describeFact(change)}.`
      : `${capitalise(describeFact(change))}: ${change.after}`;
  const isRecord = changes.some(({ related, kind }) => related || kind === "file");
  if (wording?.text === "") return `Takes out: ${wording.inPlaceOf}`;
  return ask?.question ?? wording?.text ?? (isRecord ? reasoning : changes.map(line).join("\n"));
}

/** The statuses in which it waits for a person. */
export const OPEN: readonly ProposalStatus[] = ["pending", "asking"];

export function isOpen({ status }: Proposal): boolean {
  return OPEN.includes(status);
}

/** What it says is in the catalog, or may yet be written. */
export function isStanding({ status }: Proposal): boolean {
  return status === "pending" || status === "approved" || status === "applied";
}

/** Its trial had another draft in place that has since been replaced or turned down, so it no longer decides anything. */
export function isTrialOutdated({ trial }: Proposal, all: readonly Proposal[]): boolean {
  return (trial?.restsOn ?? []).some((digest) => {
    const same = all.filter((other) => other.digest === digest);
    return same.length > 0 && !same.some(isStanding);
  });
}

/** It was ended for a reason, and nothing took its place. */
export function isWithdrawn({ status, reason }: Proposal): boolean {
  return status === "superseded" && reason !== null;
}

/** Covers what will be written and the text that it expects to find there. */
export function seal(changes: readonly Change[]): string {
  return fingerprint(changes);
}
