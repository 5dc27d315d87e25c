import { RefusedError } from "../../core/errors.js";
import { newId } from "../../core/fingerprint.js";
import type { Found, Round } from "../../schedules/news.js";
import type { RoundOutcome, StepName } from "../../schedules/schedule.js";
import { leaseOf, StoredSchedules } from "../../schedules/stored-schedules.js";
import { inTurn, withLease } from "../../store/lease.js";
import { notify } from "../incidents/notify.js";
import type { Workspace } from "../project/workspace.js";
import { endRound } from "./end-round.js";
import { catalogStep } from "./steps/catalog.js";
import { checksStep } from "./steps/checks.js";
import { type Attending, type Step, unlessStopped } from "./steps/step.js";
import { suiteStep } from "./steps/suite.js";

const STEP_OF: Readonly<Record<StepName, Step>> = { checks: checksStep, catalog: catalogStep, suite: suiteStep };

export interface RoundOptions extends Attending {
  /** The server's, for links. By default, the one in the workspace's settings. */
  readonly address?: string | undefined;
  readonly now?: (() => Date) | undefined;
}

/** Runs a schedule in this process, whether or not it is due or paused. If the signal ends it, it counts as cancelled. */
export async function runScheduleNow(
  workspace: Workspace,
  given: string,
  options: RoundOptions = {},
): Promise<RoundOutcome> {
  const { store } = workspace;
  const stored = new StoredSchedules(store);
  const { id, name } = await stored.get(given);
  const own = { id: newId("now"), job: null };
  const done = await withLease(store, leaseOf(id), 0, async () => {
    if (await stored.jobOf(id)) return undefined;
    return takeSteps(workspace, id, own, options).catch((error: unknown) => {
      if (!options.signal?.aborted || error !== options.signal.reason) throw error;
      return endRound(store, id, { ...own, at: options.now?.() ?? new Date(), cancelled: true });
    });
  });
  if (done?.value) return done.value;
  throw new RefusedError("schedule_running", `"${name}" is running already, or has a job that waits for a worker.`);
}

/** A job's turn at a schedule. It throws the signal's reason where it stops, and the next turn goes on from there. */
export function runScheduledJob(
  workspace: Workspace,
  schedule: string,
  job: string,
  options: RoundOptions,
): Promise<RoundOutcome> {
  return inTurn(workspace.store, leaseOf(schedule), { signal: options.signal }, () =>
    takeSteps(workspace, schedule, { id: job, job }, options),
  );
}

async function takeSteps(
  workspace: Workspace,
  id: string,
  own: Pick<RoundOutcome, "id" | "job">,
  options: RoundOptions,
): Promise<RoundOutcome> {
  const { store, settings } = workspace;
  const stored = new StoredSchedules(store);
  const schedule = await stored.get(id);
  // A crash came after its digest, and before its job was marked as done.
  if (schedule.last?.id === own.id) return schedule.last;
  const [begun, known = {}] = [await stored.read(id, "round"), await stored.read(id, "known")];
  let round: Round = begun?.id === own.id ? begun : { id: own.id, run: null, found: [] };
  const save = async (change: Partial<Round>): Promise<void> => {
    round = { ...round, ...change };
    await stored.write(id, { round });
  };
  const onRun = async (run: string): Promise<void> => {
    await save({ run });
    await options.onRun?.(run);
  };
  for (const step of schedule.steps.slice(round.found.length)) {
    options.signal?.throwIfAborted();
    const setup = { ...options, workspace, schedule, known, run: round.run, onRun };
    const found: Found = await unlessStopped(step, setup, () => STEP_OF[step](setup));
    await save({ found: [...round.found, found] });
    options.onProgress?.(0, 0);
  }
  const { address = settings.server.url, now = () => new Date() } = options;
  const outcome = await endRound(store, id, { ...own, at: now(), address, noWebhook: !settings.incidents.webhook });
  await notify(workspace);
  return outcome;
}
