import type { StepName, StepOutcome } from "./schedule.js";

/** In the order in which a digest tells them. */
export const NEWS_KINDS = [
  "step_not_run",
  "step_runs_again",
  "incident_opened",
  "statement_stale",
  "question_failing",
  "question_unjudged",
  "question_flaky",
  "incident_resolved",
  "statement_holds",
  "question_passing",
] as const;
export type NewsKind = (typeof NEWS_KINDS)[number];

/** One thing that has changed. It leaves the installation, so it holds names and counts, and no value from the warehouse. */
export interface News {
  readonly kind: NewsKind;
  /** A question's words, or the name of a table, a column or a term. Null where only a count is told. */
  readonly name: string | null;
  /** Metamend's own words, such as the kind of a check. */
  readonly detail: string | null;
  readonly count: number;
  /** Null for what is about no table: a step, or the held-out questions. */
  readonly owners: readonly string[] | null;
  /** Of its page. */
  readonly path: string;
}

export type QuestionState = "passing" | "failing" | "flaky" | "unjudged";

/** What a schedule remembers of one question. */
export interface Track {
  readonly state: QuestionState;
  /** Its latest outcomes, oldest first: `p` for a pass, `f` for a failure and `m` for repeats that were mixed. */
  readonly history: string;
  /** Fingerprints of all that the agent was shown, and of its SQL. */
  readonly shown: string;
  readonly answer: string;
}

export interface ToldStale {
  readonly key: string;
  readonly table: string;
  readonly column: string | null;
  readonly term: string | null;
  readonly owners: readonly string[];
}

/** What a schedule's digests have told so far. */
export interface Known {
  readonly questions?: Readonly<Record<string, Track>>;
  readonly stale?: readonly ToldStale[];
  readonly incidents?: readonly string[];
  /** The reasons that have been told since each step last ran whole. */
  readonly troubles?: Readonly<Partial<Record<StepName, readonly string[]>>>;
}

/** What one step found. It becomes known only together with the digest that tells it. */
export interface Found {
  readonly outcome: StepOutcome;
  /** Why it did not run, or not wholly. These are Metamend's own words, since an error may quote a cell. */
  readonly trouble: string | null;
  readonly news: readonly News[];
  readonly known: Known;
  /** The ids of the held notices that its news stands in for. */
  readonly covers?: readonly string[];
}

/** A time through the steps that has not ended. A restart goes on from here. */
export interface Round {
  readonly id: string;
  readonly run: string | null;
  readonly found: readonly Found[];
}

/** A path with names in its query, where a slash means nothing. */
export function pathWith(path: string, query: Readonly<Record<string, string>>): string {
  return `${path}${path.includes("?") ? "&" : "?"}${new URLSearchParams(query)}`;
}
