import type { Timing } from "./timing.js";

/** In the order in which they run. The checks come first, so that a failed question's diagnosis can name an incident. */
export const STEPS = ["checks", "catalog", "suite"] as const;
export type StepName = (typeof STEPS)[number];

export type ScheduledSuite =
  /** One in the store. `name` is for when it has been deleted. */
  | { readonly id: string; readonly name: string }
  /** A file, from the project's folder. `size` is how many questions it had to ask when it was last read. */
  | { readonly file: string; readonly name: string; readonly size: number };

export interface Plan extends Timing {
  readonly name: string;
  readonly steps: readonly StepName[];
  readonly suite: ScheduledSuite | null;
  /** How often each question is asked. */
  readonly repeat: number;
}

export interface StepOutcome {
  readonly step: StepName;
  /** `partial` and `not_run` say nothing against the data, the catalog or the agent. */
  readonly status: "fine" | "wrong" | "partial" | "not_run";
  /** Its figures, or why it could not run. It is for the workspace's members, and never goes to the webhook. */
  readonly summary: string;
  readonly run: string | null;
}

/** How one time through a schedule's steps ended. */
export interface RoundOutcome {
  readonly id: string;
  readonly at: string;
  /** Null where a command or a program ran it in its own process. */
  readonly job: string | null;
  readonly cancelled: boolean;
  readonly steps: readonly StepOutcome[];
  /** Its digest's id. Null where nothing was new. */
  readonly digest: string | null;
}

export interface Schedule extends Plan {
  readonly id: string;
  /** Null while it is paused. */
  readonly nextAt: string | null;
  /** The latest time that it was due while it was still running from the time before. */
  readonly skippedAt: string | null;
  readonly last: RoundOutcome | null;
}

/** Whom the audit log names for what a schedule does by itself. It is no member, and decides on nothing. */
export function actorOf({ name }: Pick<Plan, "name">): string {
  return `schedule "${name}"`;
}
