import { rmSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../core/errors.js";
import { count, list } from "../core/prose.js";
import { gapName } from "../core/subject.js";
import { MIGRATION_DIALECTS } from "../impact/migration/read-migration.js";
import { JobLog, type Outcome } from "../jobs/job-log.js";
import { type Turn, Worker } from "../jobs/worker.js";
import { tallyLine } from "../reports/incidents/words.js";
import { RunIndex } from "../runs/run-index.js";
import { SuiteShelf } from "../suites/suite-shelf.js";
import { importCatalog } from "./catalog.js";
import { followWarehouse, testConnection } from "./connect.js";
import { healRun } from "./healing.js";
import { reviewMigration } from "./impact.js";
import { repairIncident, scanChecks } from "./incidents.js";
import { notify } from "./notify.js";
import { prove } from "./proof.js";
import { propose } from "./propose.js";
import { markWrong } from "./results.js";
import { approve, recover, revert } from "./review.js";
import { edit, redraft } from "./revise.js";
import { ask, type RunOptions, resumeRun, startRun } from "./runs.js";
import { buildSample, findSample } from "./samples.js";
import type { Site } from "./site.js";
import { checkSuite } from "./suites.js";
import { enqueue, type Task } from "./tasks.js";
import type { Workspace } from "./workspace.js";

const TURN_SECONDS = 10;
const FLAGS_SHOWN = 50;

/** Starts taking jobs, first of all to end the writes that a crash left half done. */
export async function startWorker(
  site: Site,
  onError: (error: unknown) => void,
  turnSeconds: number = TURN_SECONDS,
): Promise<Worker<Task>> {
  const halfDone = await site.db
    .selectFrom("proposals")
    .select("workspace_id")
    .distinct()
    .where("status", "in", ["approved", "reverting"])
    .execute();
  for (const { workspace_id } of halfDone)
    await enqueue(site.store(workspace_id), site.project.place.actor, { kind: "recover" }).catch(onError);
  return new Worker<Task>({
    db: site.db,
    slots: site.settings.server.jobs,
    turnSeconds,
    onError,
    perform: (turn) => perform(site, turn),
    chores: () => sendNotices(site),
  });
}

async function sendNotices(site: Site): Promise<void> {
  const waiting = await site.db
    .selectFrom("outbox")
    .select("workspace_id")
    .distinct()
    .where("sent_at", "is", null)
    .execute();
  for (const { workspace_id } of waiting) await site.withWorkspace(workspace_id, site.project.place.actor, notify);
}

async function perform(site: Site, turn: Turn<Task>): Promise<Outcome> {
  const { job, store } = turn;
  const open = <T>(work: (workspace: Workspace) => Promise<T>): Promise<T> =>
    site.withWorkspace(store.workspaceId, job.actor, work);
  const { task } = job;
  if (task.kind === "sync") return { notes: await followWarehouse(site, store.workspaceId, job.actor) };
  if (task.kind !== "sample") return open((workspace) => performIn(workspace, task, turn));
  await buildSample(findSample(undefined), site.folder(store.workspaceId), open);
  return { notes: [] };
}

const made = (id: string): Outcome => ({ made: id, notes: [] });

async function performIn(
  workspace: Workspace,
  task: Exclude<Task, { kind: "sample" | "sync" }>,
  turn: Turn<Task>,
): Promise<Outcome> {
  const { job, signal, onProgress } = turn;
  switch (task.kind) {
    case "run":
    case "resume":
    case "ask":
      return made(await runToEnd(workspace, turn, task));
    case "mark-wrong":
      return made(await markWrong(workspace, task.run, task.question, task.sql || undefined));
    case "heal": {
      const { proposals, undrafted, outage } = await healRun(workspace, { run: task.run, signal, onProgress });
      const notes = undrafted.map((gap) => `Not drafted, for ${gapName(gap)}: ${gap.problem}`);
      return {
        ...(proposals[0] && { made: proposals[0].id }),
        notes: [...(outage ? [`The trials stopped. ${outage}`] : []), ...notes],
      };
    }
    case "approve": {
      const written = job.starts > 0 && (await workspace.proposals.get(task.proposal)).status === "applied";
      return made(
        (await (written ? prove(workspace, task.proposal) : approve(workspace, task.proposal, task.digest))).proposal
          .id,
      );
    }
    case "edit":
      return made((await edit(workspace, task.proposal, task)).proposal.id);
    case "propose":
      return made((await propose(workspace, { table: task.table, column: task.column || null }, task)).proposal.id);
    case "redraft":
      return made((await redraft(workspace, task.proposal)).proposal.id);
    case "prove":
      return made((await prove(workspace, task.proposal)).proposal.id);
    case "revert": {
      const done = job.starts > 0 && (await workspace.proposals.get(task.proposal)).status === "reverted";
      return made(done ? task.proposal : (await revert(workspace, task.proposal, task.reason)).id);
    }
    case "impact": {
      const dialect = MIGRATION_DIALECTS.find((name) => name === task.dialect);
      return made((await reviewMigration(workspace, task.sql, { dialect, platform: task.platform || undefined })).id);
    }
    case "scan":
      try {
        const { tally, notes } = await scanChecks(workspace, { dbt: task.folder, uploaded: true });
        return { notes: [tallyLine(tally), ...notes] };
      } finally {
        if (task.folder) rmSync(task.folder, { recursive: true, force: true });
      }
    case "repair":
      return made((await repairIncident(workspace, task.incident, task)).proposal.id);
    case "notify":
      await notify(workspace);
      return { notes: [] };
    case "test":
      return { notes: await testConnection(workspace, task.connection) };
    case "check": {
      const shelf = new SuiteShelf(workspace.store);
      const { flagged } = await checkSuite(workspace, await shelf.questions(await shelf.get(task.suite)), onProgress);
      return {
        notes: flagged
          .slice(0, FLAGS_SHOWN)
          .flatMap(({ question, flaws }) => flaws.map(({ message }) => `"${question}" ${message}`)),
      };
    }
    case "import":
      return { notes: await importUpload(workspace, task) };
    case "recover":
      return { notes: (await recover(workspace)).flatMap(({ problem }) => problem ?? []) };
  }
}

/** Starts the run, or goes on with the one that this job started. Gives its id. */
async function runToEnd(
  workspace: Workspace,
  { job, store, signal, onProgress }: Turn<Task>,
  task: Task & { kind: "run" | "resume" | "ask" },
): Promise<string> {
  const started = task.kind === "resume" ? task.run : job.run;
  const options: RunOptions = {
    signal,
    // A run that goes on counts only what it has left.
    onProgress: (done, left) => onProgress(Math.max(job.total, left) - left + done, Math.max(job.total, left)),
    onStart: (id) => new JobLog(store).update(job.id, { run_id: id }),
  };
  const begin = async (): Promise<{ id: string }> => {
    const shelf = new SuiteShelf(store);
    if (task.kind === "ask")
      return ask(workspace, task.question, task.sql || undefined, {
        ...options,
        holdout: await shelf.holdsOut(task.question),
      });
    const suite = await shelf.get(task.kind === "run" ? task.suite : "");
    const questions = await shelf.questions(suite);
    if (questions.length === 0) throw new InputError("empty_suite", `${suite.name} has no questions yet.`);
    return startRun(workspace, suite.name, questions, { ...options, repeat: task.kind === "run" ? task.repeat : 1 });
  };
  if (started === null) signal.throwIfAborted();
  else if (!signal.aborted) await resumeRun(workspace, started, options);
  const id = started ?? (await begin()).id;
  if ((await workspace.runs.record(id)).status === "unfinished") {
    if ((await new JobLog(store).get(job.id)).status === "cancelling")
      await workspace.runs.setStatus(id, "stopped", "It was cancelled.");
    signal.throwIfAborted();
  }
  await new RunIndex(store).digest(await workspace.runs.record(id));
  return id;
}

async function importUpload(workspace: Workspace, { folder, names }: Task & { kind: "import" }): Promise<string[]> {
  try {
    const { changes, unmatched, notes } = await importCatalog(
      workspace,
      names.map((name) => join(folder, name)),
      list(names),
    );
    const left =
      unmatched.length > 0
        ? [`Left out ${count(unmatched.length, "name")} that the catalog lacks, such as ${unmatched[0]?.name}.`]
        : [];
    return [`Imported ${count(changes.length, "change")}.`, ...left, ...notes];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
