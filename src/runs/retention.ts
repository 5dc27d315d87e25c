import { chunks, unique } from "../core/collections.js";
import { ProposalLog } from "../proposals/proposal-log.js";
import type { Store } from "../store/store.js";
import { RunLog } from "./run-log.js";

const CONTEXT_ID = /"context":\{"id":"(\w+)"/g;

/**
 * Removes the runs that are older than this, and gives their ids. It keeps each suite's latest, those that a proposal
 * or a waiting job is about, and whatever the rest share with them.
 */
export async function pruneRuns(store: Store, days: number, dryRun = false): Promise<string[]> {
  const before = new Date(Date.now() - days * 86_400_000).toISOString();
  const { db, workspaceId } = store;
  const all = await new RunLog(store).records(0, 2 ** 31 - 1);
  const jobs = await db
    .selectFrom("jobs")
    .select(["task", "run_id"])
    .where("workspace_id", "=", workspaceId)
    .where("status", "in", ["queued", "running", "cancelling"])
    .execute();
  const needed = new Set([
    ...unique(all, ({ suite }) => suite).map(({ id }) => id),
    ...(await new ProposalLog(store).list()).map(({ run }) => run),
    ...jobs.flatMap(({ task, run_id }) => [run_id, JSON.parse(task).run]),
  ]);
  const old = all.filter(({ id, createdAt }) => createdAt < before && !needed.has(id));
  if (dryRun || old.length === 0) return old.map(({ id }) => id);

  const contexts = new Set<string>();
  for (const { id } of old) await store.transaction((inside) => removeRun(inside, id, contexts));
  // Under the workspace's lock, so that no attempt comes to share a context as it goes.
  await store.transaction(async (inside) => {
    for (const table of ["attempts", "proposals"] as const)
      for await (const row of inside.db
        .selectFrom(table)
        .selectAll()
        .where("workspace_id", "=", workspaceId)
        .stream(500))
        for (const text of Object.values(row))
          for (const [, id = ""] of String(text).matchAll(CONTEXT_ID)) contexts.delete(id);
    const kept = new Set((await new RunLog(inside).records(0, 2 ** 31 - 1)).map(({ catalogState }) => catalogState));
    const states = old.flatMap(({ catalogState }) => (!kept.has(catalogState) && catalogState) || []);
    for (const [table, ids] of [
      ["contexts", [...contexts]],
      ["catalog_states", states],
    ] as const)
      for (const part of chunks(ids, 500))
        await inside.db.deleteFrom(table).where("workspace_id", "=", workspaceId).where("id", "in", part).execute();
  });
  return old.map(({ id }) => id);
}

/** Adds the contexts that its attempts saw to the set. */
async function removeRun(
  { db, workspaceId: workspace_id }: Store,
  run_id: string,
  contexts: Set<string>,
): Promise<void> {
  for await (const { body } of db
    .selectFrom("attempts")
    .select("body")
    .where((row) => row.and({ workspace_id, run_id }))
    .stream(500))
    for (const [, id = ""] of body.matchAll(CONTEXT_ID)) contexts.add(id);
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
}
