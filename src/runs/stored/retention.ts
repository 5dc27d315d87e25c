import { chunks, unique } from "../../core/collections.js";
import { StoredJobs } from "../../jobs/stored-jobs.js";
import { StoredProposals } from "../../proposals/stored-proposals.js";
import type { Store } from "../../store/store.js";
import type { RunRecord } from "../run.js";
import { StoredRuns } from "./stored-runs.js";

const CONTEXT_ID = /"context":\{"id":"(\w+)"/g;
const ALL = 2 ** 31 - 1;

/**
 * Removes the runs that are older than this, and gives their ids. It keeps each suite's latest and its latest whole one, those that a proposal
 * or a waiting job is about, and whatever the rest share with them.
 */
export async function pruneRuns(store: Store, days: number, dryRun = false): Promise<string[]> {
  const before = new Date(Date.now() - days * 86_400_000).toISOString();
  const all = await new StoredRuns(store).records(0, ALL);
  const whole = all.filter(({ status, filtered }) => status === "finished" && !filtered);
  const needed = new Set([
    ...[all, whole].flatMap((runs) => unique(runs, ({ suite }) => suite)).map(({ id }) => id),
    ...(await inUse(store)),
  ]);
  const old = all.filter(({ id, createdAt }) => createdAt < before && !needed.has(id));
  if (dryRun || old.length === 0) return old.map(({ id }) => id);

  const [gone, contexts]: [RunRecord[], Set<string>] = [[], new Set()];
  for (const run of old) {
    for (const id of await contextsOf(store, run.id)) contexts.add(id);
    if (await store.transaction((inside) => removeRun(inside, run.id))) gone.push(run);
  }
  const spare = async (from: Store, runs: readonly RunRecord[]): Promise<void> => {
    for (const run of runs) for (const id of await contextsOf(from, run.id)) contexts.delete(id);
  };
  // Only the runs that may be gaining attempts are read under the workspace's lock.
  const settled = all.filter(({ status }) => status === "finished");
  await spare(store, settled);
  await store.transaction(async (inside) => {
    const [left, read] = [await new StoredRuns(inside).records(0, ALL), new Set(settled.map(({ id }) => id))];
    await spare(
      inside,
      left.filter(({ id }) => !read.has(id)),
    );
    for (const id of idsIn(JSON.stringify(await new StoredProposals(inside).list()))) contexts.delete(id);
    const kept = new Set(left.map(({ catalogState }) => catalogState));
    const states = gone.flatMap(({ catalogState }) => (!kept.has(catalogState) && catalogState) || []);
    for (const [table, ids] of [
      ["contexts", [...contexts]],
      ["catalog_states", states],
    ] as const)
      for (const part of chunks(ids, 500))
        await inside.db
          .deleteFrom(table)
          .where("workspace_id", "=", store.workspaceId)
          .where("id", "in", part)
          .execute();
  });
  return gone.map(({ id }) => id);
}

async function inUse(store: Store): Promise<(string | null | undefined)[]> {
  const jobs = await new StoredJobs<{ run?: string }>(store).unfinished();
  return [
    ...(await new StoredProposals(store).list()).map(({ run }) => run),
    ...jobs.flatMap(({ task, run }) => [run, task.run]),
  ];
}

function idsIn(json: string): string[] {
  return [...json.matchAll(CONTEXT_ID)].map(([, id = ""]) => id);
}

async function contextsOf({ db, workspaceId: workspace_id }: Store, run_id: string): Promise<string[]> {
  const rows = await db
    .selectFrom("attempts")
    .select("body")
    .where((row) => row.and({ workspace_id, run_id }))
    .execute();
  return rows.flatMap(({ body }) => idsIn(body));
}

/** False if something has come to need it. */
async function removeRun(store: Store, run_id: string): Promise<boolean> {
  if ((await inUse(store)).includes(run_id)) return false;
  const { db, workspaceId: workspace_id } = store;
  for (const table of ["attempts", "run_questions", "run_results", "run_claims", "latest_answers", "jobs"] as const)
    await db
      .deleteFrom(table)
      .where((row) => row.and({ workspace_id, run_id }))
      .execute();
  // A comparison is kept under both of its runs' ids.
  await db
    .deleteFrom("run_digests")
    .where("workspace_id", "=", workspace_id)
    .where("run_id", "like", `%${run_id}%`)
    .execute();
  await db
    .deleteFrom("runs")
    .where((row) => row.and({ workspace_id, id: run_id }))
    .execute();
  return true;
}
