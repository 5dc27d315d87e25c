import { basename, join } from "node:path";
import { changesSince } from "../../app/connections/changes.js";
import { healRun } from "../../app/healing/heal-run.js";
import { propose } from "../../app/healing/propose.js";
import { reviewMigration } from "../../app/impact/review-migration.js";
import { notify } from "../../app/incidents/notify.js";
import { repairIncident, scanChecks } from "../../app/incidents/scan-checks.js";
import { keptText } from "../../app/project/kept-text.js";
import type { Workspace } from "../../app/project/workspace.js";
import { approve, recover, revert } from "../../app/review/decide.js";
import { followMemory } from "../../app/review/follow-memory.js";
import { tryOwnText } from "../../app/review/own-text.js";
import { prove } from "../../app/review/prove.js";
import { edit, redraft } from "../../app/review/revise.js";
import { ask } from "../../app/runs/ask.js";
import { markWrong } from "../../app/runs/results.js";
import { goOnWith, type RunOptions, startRun } from "../../app/runs/run-suite.js";
import { unmarkWrong } from "../../app/runs/unmark-wrong.js";
import { buildSample, findSample, sampleFile } from "../../app/samples/samples.js";
import { checkSuite } from "../../app/suites/load-suite.js";
import { InputError, MetamendError, type Remark, withStep } from "../../core/errors.js";
import { gapName } from "../../core/subject.js";
import { MIGRATION_DIALECTS } from "../../impact/migration/dialect.js";
import { type Job, type Outcome, remarked, StoredJobs } from "../../jobs/stored-jobs.js";
import type { Turn, TurnEnd } from "../../jobs/worker.js";
import { tallyLine } from "../../reports/incidents/words.js";
import { followedRemark } from "../../reports/memory-words.js";
import { RunIndex } from "../../runs/stored/run-index.js";
import { StoredSuites } from "../../suites/stored-suites.js";
import { followWarehouse } from "../connections/switch-warehouse.js";
import { testConnection } from "../connections/test-connection.js";
import { LOGS, type Site, UPLOADS } from "../site.js";
import { draftForPage, runUnconfirmed } from "./first-suite.js";
import { importUpload } from "./import-upload.js";
import { runSchedule } from "./schedules.js";
import { takeAnswer } from "./take-answer.js";
import type { Task } from "./tasks.js";
import { checkAsJob, learnAsJob } from "./upkeep.js";
import { writeAndProve } from "./write-and-prove.js";

const FLAGS_SHOWN = 50;

/** Does one job's work, in its own workspace. */
export async function runTask(site: Site, turn: Turn<Task>): Promise<TurnEnd> {
  const { job, store, cancelled } = turn;
  const [id, { task }] = [store.workspaceId, job];
  const open = <T>(work: (workspace: Workspace) => Promise<T>): Promise<T> =>
    site.withWorkspace(id, job.actor, (workspace) => {
      if (cancelled.aborted) workspace.cancel();
      cancelled.addEventListener("abort", () => workspace.cancel());
      return work(workspace);
    });
  // A run has its record to close, and a write that has begun is never left half done.
  if (cancelled.aborted && !["run", "resume", "ask", "write"].includes(task.kind)) turn.signal.throwIfAborted();
  if (task.kind === "sync") {
    const first = task.connection ? await open((workspace) => testConnection(workspace, "datahub")) : [];
    return remarked([...first, ...(await followWarehouse(site, id, job.actor))]);
  }
  if (task.kind === "sample") {
    const sample = findSample(undefined);
    await buildSample(sample, site.folder(id), open);
    await site.share(id, sampleFile(sample));
    return { notes: [] };
  }
  if (task.kind === "schedule") return open((workspace) => runSchedule(site, workspace, task, turn));
  const path = uploadOf(task);
  if (path !== undefined) await site.files(id).fetch(path);
  const local = path === undefined ? task : { ...task, folder: join(site.folder(id), path) };
  return open((workspace) =>
    runIn(workspace, local, turn).catch(async (error: unknown) => {
      if (error instanceof MetamendError) await maskRefused(workspace, job);
      throw error;
    }),
  );
}

/** A refused text stays in its job, so that the form can show it again. It may have been refused for a name. */
async function maskRefused(workspace: Workspace, { id, task }: Job<Task>): Promise<void> {
  if (task.kind !== "edit" && task.kind !== "answer" && task.kind !== "propose") return;
  const boxes = task.kind === "answer" && task.boxes ? { ...task.boxes } : undefined;
  if (boxes) for (const [box, typed] of Object.entries(boxes)) boxes[box] = await keptText(workspace, typed);
  const text = task.text && (await keptText(workspace, task.text));
  await new StoredJobs(workspace.store).update(id, { task: JSON.stringify({ ...task, text, boxes }) });
}

/** The upload that a task reads, and that nothing needs once it has ended. */
export function uploadOf(task: Task): string | undefined {
  const under = task.kind === "learn" ? LOGS : UPLOADS;
  return "folder" in task && task.folder !== undefined ? `${under}/${basename(task.folder)}` : undefined;
}

const made = (id: string): Outcome => ({ made: id, notes: [] });
const proposed = async (work: Promise<{ proposal: { id: string } }>) => made((await work).proposal.id);

async function runIn(
  workspace: Workspace,
  task: Exclude<Task, { kind: "sample" | "sync" | "schedule" }>,
  turn: Turn<Task>,
): Promise<TurnEnd> {
  const { job, signal, onProgress } = turn;
  switch (task.kind) {
    case "run":
    case "resume":
    case "ask": {
      const remarks = task.kind === "resume" ? await changedSince(workspace, task.run) : [];
      const { id, status, note } = await workspace.runs.record(await runToEnd(workspace, turn, task));
      return {
        made: id,
        remarks,
        ...(status === "stopped" ? { notes: [note ?? ""], code: "run_stopped" } : { notes: [] }),
      };
    }
    case "mark-wrong":
      return made(await markWrong(workspace, task.run, task.question, task.sql || undefined));
    case "unmark-wrong":
      await unmarkWrong(workspace, task.run, task.question);
      return { notes: [] };
    case "heal": {
      // Its earlier turns have spent what their proposals cost.
      const spent = (await workspace.proposals.list())
        .filter(({ run, createdAt }) => run === task.run && createdAt >= job.createdAt)
        .reduce((calls, { usage }) => calls + usage.calls, 0);
      const budget = Math.max(0, workspace.settings.limits.healCalls - spent);
      const { proposals, undrafted, outage } = await healRun(workspace, { run: task.run, budget, signal, onProgress });
      const notes = undrafted.map(
        (gap) => `Not drafted, for ${gapName(gap)}: ${withStep(gap.problem, gap.step, workspace.audience)}`,
      );
      const remarks = await changedSince(workspace, task.run);
      return { made: proposals[0]?.id, remarks, notes: outage ? [`The trials stopped. ${outage}`, ...notes] : notes };
    }
    case "write":
      return writeAndProve(workspace, task, turn);
    case "approve":
      return proposed(approve(workspace, task.proposal, task.digest));
    case "edit":
      return proposed(edit(workspace, task.proposal, task));
    case "answer":
      return takeAnswer(workspace, task, job);
    case "try":
      return proposed(tryOwnText(workspace, task.proposal));
    case "propose":
      return proposed(propose(workspace, { table: task.table, column: task.column || null }, task));
    case "redraft":
      return proposed(redraft(workspace, task.proposal));
    case "follow-memory":
      return remarked((await followMemory(workspace, task, { signal, onProgress })).map(followedRemark));
    case "prove":
      return proposed(prove(workspace, task.proposal));
    case "revert": {
      const done = job.starts > 0 && (await workspace.proposals.get(task.proposal)).status === "reverted";
      return made(done ? task.proposal : (await revert(workspace, task.proposal, task.reason)).id);
    }
    case "impact": {
      const dialect = MIGRATION_DIALECTS.find((name) => name === task.dialect);
      return made(
        (await reviewMigration(workspace, task.sql, { dialect, platform: task.platform || undefined, hops: task.hops }))
          .id,
      );
    }
    case "scan": {
      const { tally, notes } = await scanChecks(workspace, { dbt: task.folder, uploaded: true });
      return { notes: [tallyLine(tally), ...notes] };
    }
    case "repair":
      return proposed(repairIncident(workspace, task.incident, task));
    case "notify":
      await notify(workspace);
      return { notes: [] };
    case "test":
      return remarked(await testConnection(workspace, task.connection));
    case "check": {
      const shelf = new StoredSuites(workspace.store);
      const { flagged } = await checkSuite(workspace, await shelf.questions(await shelf.get(task.suite)), onProgress);
      const shown = flagged.slice(0, FLAGS_SHOWN);
      const notes = shown.flatMap(({ question, flaws }) => flaws.map(({ message }) => `"${question}" ${message}`));
      const more = `These are the first ${shown.length} of ${flagged.length} questions that are flagged.`;
      return { notes: flagged.length > shown.length ? [...notes, more] : notes };
    }
    case "draft-suite":
      return draftForPage(workspace, task, turn);
    case "results":
      return runUnconfirmed(workspace, task, turn);
    case "check-catalog":
      return checkAsJob(workspace, task, turn);
    case "learn":
      return learnAsJob(workspace, task, turn);
    case "import":
      return remarked(await importUpload(workspace, task));
    case "recover":
      return {
        notes: (await recover(workspace)).flatMap(({ problem, step }) =>
          problem ? withStep(problem, step, workspace.audience) : [],
        ),
      };
  }
}

async function changedSince(workspace: Workspace, run: string): Promise<Remark[]> {
  return changesSince(workspace, await workspace.runs.record(run)).map(({ text }) => ({ tone: "warn", text }));
}

/** Starts the run, or goes on with the one that this job started. Gives its id. */
async function runToEnd(
  workspace: Workspace,
  { job, store, signal, onProgress }: Turn<Task>,
  task: Task & { kind: "run" | "resume" | "ask" },
): Promise<string> {
  const started = task.kind === "resume" ? task.run : job.run;
  if (started !== job.run) await new StoredJobs(store).update(job.id, { run_id: started });
  const options: RunOptions = {
    signal,
    role: "lead",
    // A run that goes on counts only what it has left.
    onProgress: (done, left) => onProgress(Math.max(job.total, left) - left + done, Math.max(job.total, left)),
    onStart: (id) => new StoredJobs(store).update(job.id, { run_id: id }),
  };
  const begin = async (): Promise<{ id: string }> => {
    const shelf = new StoredSuites(store);
    if (task.kind === "resume") return { id: task.run };
    if (task.kind === "ask") {
      const holdout = await shelf.holdsOut(task.question);
      return ask(workspace, task.question, task.sql || undefined, {
        ...options,
        holdout,
        after: task.after,
        again: task.again,
      });
    }
    const suite = await shelf.get(task.suite);
    const questions = await shelf.questions(suite);
    if (questions.length === 0) throw new InputError("empty_suite", `${suite.name} has no questions yet.`);
    // Its size tells other workers to join.
    onProgress(0, questions.length * task.repeat);
    return startRun(workspace, suite.name, questions, { ...options, repeat: task.repeat });
  };
  if (started === null) signal.throwIfAborted();
  else if (!signal.aborted) await goOnWith(workspace, await workspace.runs.record(started), options);
  const id = started ?? (await begin()).id;
  if ((await workspace.runs.record(id)).status === "unfinished") {
    if ((await new StoredJobs(store).get(job.id)).status === "cancelling")
      await workspace.runs.setStatus(id, "stopped", "It was cancelled.");
    signal.throwIfAborted();
  }
  await new RunIndex(store).overview(await workspace.runs.record(id));
  return id;
}
