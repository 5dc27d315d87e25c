import type { Catalog } from "../catalog/catalog.js";
import type { Metric } from "../claims/metric.js";
import type { Dialect, TableSchema } from "../core/schema.js";
import type { Privacy } from "../privacy/privacy.js";
import type { Condition } from "../sql/atoms/conditions.js";
import type { Reading } from "../sql/atoms/reading.js";
import type { Quoting } from "../sql/quoting.js";
import type { Span } from "../sql/syntax/tree.js";
import type { Finding } from "./diagnosis.js";
import type { Peers } from "./evidence/peers.js";
import type { Probes } from "./evidence/probes.js";
import type { Lab } from "./experiments/lab.js";
import type { Rewrite } from "./experiments/rewrite.js";
import type { Talk } from "./failure.js";
import type { Phrase } from "./language/phrases.js";

/** One failure, as the rules see it. */
export interface Case {
  readonly question: string;
  readonly talk?: Talk | undefined;
  /** The agent's own answers to the earlier turns. */
  readonly before?: readonly Reading[] | undefined;
  readonly phrases: readonly Phrase[];
  /** It has no atoms where the agent declined. */
  readonly agent: Reading;
  /** The engine refused the agent's SQL. */
  readonly invalid: boolean;
  readonly assumptions: readonly string[];
  /** The words of its searches that found nothing. */
  readonly searched: readonly string[];
  /** Undefined without an expected query, or with one that cannot be read. */
  readonly expected: Reading | undefined;
  /** The expected query's conditions that the agent's lacks, and that change the result. */
  readonly lacked: readonly Lacked[];
  /** Whether there is an expected result to try a change against. */
  readonly checkable: boolean;
  /** The factor by which the agent's result is larger than the expected one. */
  readonly factor: number | undefined;
  /** The text that the agent saw or fetched. Null where that is not known. */
  readonly context: string | null;
  readonly catalog: Catalog;
  /** The metrics that the question names, each with its own query where it has one. */
  readonly metrics: readonly { readonly metric: Metric; readonly reading: Reading | undefined }[];
  /** The warehouse's own tables. */
  readonly schema: readonly TableSchema[];
  /** The suite's other open questions. */
  readonly peers: Peers;
  readonly probes: Probes;
  readonly lab: Lab;
  readonly privacy: Privacy;
  readonly dialect: Dialect;
  readonly quote: Quoting;
}

/** A gap that may explain the failure. The referee decides. */
export interface Suspect {
  readonly finding: Finding;
  readonly evidence: readonly string[];
  /**
   * What it stands on if no repair gives the expected result. `data`: a probe, or an experiment on the expected query.
   * `hint`: only words or names. `repair`: nothing.
   */
  readonly basis: "data" | "hint" | "repair";
  /** What knowing the fact would do to the agent's SQL, and its name: "'Blue' for 'blue'". */
  readonly repair?: (Rewrite & { readonly change: string }) | undefined;
  /** A name, tag or passage that gives the fact, beyond those that its kind of claim finds. Then it is no gap. */
  readonly statedIn?: string | undefined;
  /** The expected query does as well without the fact. The repair may still bring another gap to light. */
  readonly needless?: boolean;
  /** What it accounts for, which no later rule needs to. */
  readonly conditions?: readonly Condition[];
  readonly phrase?: Phrase | undefined;
  /** Where the expected query has what the agent lacked. With none, that is its conditions, or else its column or table. */
  readonly at?: readonly Span[] | undefined;
}

export interface Rule {
  /** Names its source file, its tests and its entry in the docs. Stored with gaps and memory, so it never changes. */
  readonly id: string;
  /** `found` is what the rules before it suspect. */
  find(failure: Case, found: readonly Suspect[]): Promise<Suspect[]> | Suspect[];
  /**
   * `instead`: it gives a better account of suspects in `found`, with the same findings, and takes their place.
   * `beside`: it is never a cause itself, and `found` is the gaps that are.
   */
  readonly stands?: "instead" | "beside";
}

export function repair(rewrite: Rewrite | undefined, change: string): Suspect["repair"] {
  return rewrite && (rewrite.edits?.length || rewrite.overlays?.length) ? { ...rewrite, change } : undefined;
}

/** A condition that the expected query's author knew to write, and the agent did not. */
export interface Lacked {
  readonly condition: Condition;
  /** The agent's conditions on the same columns, which the expected query does not have. */
  readonly own: readonly Condition[];
  /** The question's own words give it, or the agent wrote it in an earlier turn. */
  readonly asked: boolean;
  /** An experiment showed that it changes the result. Otherwise none could be made. */
  readonly shown: boolean;
}
