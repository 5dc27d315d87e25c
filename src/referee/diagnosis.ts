import { type Claim, KINDS } from "../claims/claim.js";
import type { Target } from "../core/names.js";
import type { ColumnSchema, TableSchema } from "../core/schema.js";
import type { GapTarget } from "../core/subject.js";
import type { Marks } from "./marks.js";

export type Fault = "catalog" | "agent" | "suite" | "unknown";

/** The causes that are not the catalog's, and whose fault each is. They are stored, so their names never change. */
const CAUSES = {
  "invalid-sql": "agent",
  "not-read-only": "agent",
  "too-costly": "agent",
  "not-declined": "agent",
  guessed: "agent",
  "ignored-context": "agent",
  "wrong-join": "agent",
  "dropped-filter": "agent",
  "extra-filter": "agent",
  "wrong-columns": "agent",
  "wrong-order": "agent",
  duplicates: "agent",
  "wrong-logic": "agent",
  "expected-fails": "suite",
  "live-data": "suite",
  "cut-tie": "suite",
  "null-first": "suite",
  "numbers-as-text": "suite",
  "missing-value": "suite",
  "misspelt-value": "suite",
  "unasked-columns": "suite",
  "left-out-of-context": "unknown",
  "catalog-disagrees": "unknown",
  unanswered: "unknown",
  declined: "unknown",
  "asked-back": "unknown",
  "earlier-turn": "unknown",
  withheld: "unknown",
  "not-analysed": "unknown",
  unexplained: "unknown",
} as const satisfies Record<string, Fault>;

export type Cause = keyof typeof CAUSES;

export function blame(cause: Cause, reason: string, marks?: Marks): Diagnosis {
  return { fault: CAUSES[cause], cause, reason, gaps: [], ...(marks && { marks }) };
}

export interface Diagnosis {
  readonly fault: Fault;
  /** Null where the fault is the catalog's: its gaps name their rules. */
  readonly cause: Cause | null;
  readonly reason: string;
  /** Best first. Empty unless the fault is the catalog's. */
  readonly gaps: readonly Gap[];
  /** Where there is no gap: what the reason is about, in the expected query or in the agent's, if that is known. */
  readonly marks?: Marks;
  /** Set where the question reads a table whose data fails a check. */
  readonly incidents?: readonly OpenIncident[];
}

export interface OpenIncident extends Target {
  readonly id: string;
  readonly check: string;
}

/** One missing or wrong fact in the catalog. */
export interface Gap extends GapTarget {
  readonly rule: string;
  /** With this fact applied to the agent's SQL, the result was the expected one. */
  readonly confirmed: boolean;
  /** An experiment or a probe bears it out. Otherwise it rests on words and names alone. */
  readonly supported: boolean;
  readonly evidence: readonly string[];
  readonly finding: Finding;
  /** The part of the expected query that the agent lacked for want of this fact. */
  readonly marks?: Marks;
}

/** A gap behind a pass: the agent found the fact for itself, and paid for that in steps. */
export interface LookedUp extends Gap {
  /** Their places among the attempt's steps, from 1. */
  readonly steps: readonly number[];
}

/** What the referee learned, as data for the patcher. It holds no personal value and no computed answer. */
export type Finding = Claim | Mend;

/** What is wrong with the catalog's structure, where no sentence would help. */
export type Mend = Target &
  (
    | { readonly kind: "term-link"; readonly term: string }
    | {
        readonly kind: "drift";
        /** The whole table, where the catalog lacks it; "dropped", where the warehouse does. */
        readonly schema: TableSchema | "dropped" | null;
        readonly dropped: string | null;
        readonly added: ColumnSchema | null;
      }
    | { readonly kind: "owner"; readonly candidate: string | null }
  );

export function isClaim(finding: Finding): finding is Claim {
  return Object.hasOwn(KINDS, finding.kind);
}
