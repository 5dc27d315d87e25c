import type { Affected } from "../../app/review/memory.js";
import { RefusedError } from "../../core/errors.js";
import type { OwnWords } from "../../healing/own-words.js";
import type { GivenAnswer } from "../../healing/patcher/read-answer.js";
import type { Option, Stack } from "../../incidents/choices.js";
import { type Lane, StoredJobs } from "../../jobs/stored-jobs.js";
import { maskContacts } from "../../privacy/contents.js";
import type { ScheduleTask } from "../../schedules/stored-schedules.js";
import type { Store } from "../../store/store.js";
import type { Connection } from "../connections/test-connection.js";

const MAX_WAITING = 20;

/**
 * The work that a page can start. Tasks are stored, so a later release must still read each of these.
 * A `folder` is an upload's path from the workspace's folder. Early releases stored it whole.
 */
export type Task =
  | { readonly kind: "sample" }
  | { readonly kind: "run"; readonly suite: string; readonly repeat: number }
  | { readonly kind: "resume"; readonly run: string }
  | {
      readonly kind: "ask";
      readonly question: string;
      readonly sql: string;
      readonly after?: string | undefined;
      readonly again?: string | undefined;
    }
  | { readonly kind: "mark-wrong"; readonly run: string; readonly question: string; readonly sql: string }
  | { readonly kind: "unmark-wrong"; readonly run: string; readonly question: string }
  | { readonly kind: "heal"; readonly run: string }
  /** `passedOver` is set where several were chosen, and says why any of those was not approved. With `unproven`, none has a proof. */
  | {
      readonly kind: "write";
      readonly proposals: readonly string[];
      readonly passedOver?: readonly string[];
      readonly unproven?: boolean;
    }
  /** As store format 007 queued an approval, which it had not recorded yet. */
  | { readonly kind: "approve"; readonly proposal: string; readonly digest: string }
  | ({ readonly kind: "edit"; readonly proposal: string; readonly digest: string; readonly reason: string } & OwnWords)
  | ({ readonly kind: "answer"; readonly proposal: string; readonly digest?: string | undefined } & GivenAnswer)
  | {
      readonly kind: "propose";
      readonly table: string;
      readonly column: string;
      readonly text: string;
      readonly replace?: boolean;
    }
  | { readonly kind: "revert"; readonly proposal: string; readonly reason: string }
  | { readonly kind: "redraft" | "prove" | "try"; readonly proposal: string }
  /** `revision` tells one amendment of the entry from the next. */
  | ({ readonly kind: "follow-memory"; readonly entry: string; readonly revision: number } & Affected)
  | {
      readonly kind: "impact";
      readonly sql: string;
      readonly dialect: string;
      readonly platform: string;
      readonly hops?: number;
    }
  | { readonly kind: "scan"; readonly folder?: string }
  | { readonly kind: "repair"; readonly incident: string; readonly option?: Option; readonly stacks: readonly Stack[] }
  | { readonly kind: "notify" }
  | { readonly kind: "test"; readonly connection: Connection }
  /** `connection` is the one whose change called for it, where that is not the warehouse. */
  | { readonly kind: "sync"; readonly connection?: Connection }
  | { readonly kind: "check"; readonly suite: string }
  | { readonly kind: "draft-suite"; readonly name: string; readonly limit?: number | undefined }
  /** Runs the expected queries of a suite's unconfirmed questions, beginning at the one `from`. */
  | { readonly kind: "results"; readonly suite: string; readonly from: string }
  | { readonly kind: "import"; readonly folder: string; readonly names: readonly string[] }
  /** With no `tables`, these two take all. `names` are the query logs in the `folder`. */
  | { readonly kind: "check-catalog"; readonly tables: readonly string[] }
  | {
      readonly kind: "learn";
      readonly tables?: readonly string[];
      readonly limit?: number | undefined;
      readonly folder?: string;
      readonly names?: readonly string[];
    }
  | ScheduleTask
  | { readonly kind: "recover" };

/** Any other kind may wait for a model or an agent, and goes to `calls`. */
const LANE_OF: Partial<Record<Task["kind"], Lane>> = {
  ...{ run: "long", resume: "long", heal: "long", schedule: "long", prove: "proof" },
  ...{
    answer: "short",
    write: "short",
    revert: "short",
    "unmark-wrong": "short",
    recover: "short",
    sync: "short",
    import: "short",
    sample: "short",
    results: "short",
  },
};

/** Gives the job's id. A second click gets the job of the first. */
export function enqueue(store: Store, actor: string, given: Task): Promise<string> {
  const task = "reason" in given ? { ...given, reason: maskContacts(given.reason) } : given;
  return store.transaction(async (inside) => {
    const log = new StoredJobs<Task>(inside);
    const waiting = await log.unfinished();
    // A test or a sync that has begun may have read the settings before they changed.
    const rereads = task.kind === "test" || task.kind === "sync";
    const same = waiting
      .filter(({ status }) => status === "queued" || (status === "running" && !rereads))
      .find((job) => job.actor === actor && JSON.stringify(job.task) === JSON.stringify(task));
    if (same) return same.id;
    if (waiting.length >= MAX_WAITING)
      throw new RefusedError("too_many_jobs", `${MAX_WAITING} jobs are waiting in this workspace. Let some end first.`);
    return log.add(task, LANE_OF[task.kind] ?? "calls", actor);
  });
}
