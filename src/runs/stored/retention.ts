import { chunks, unique } from "../../core/collections.js";
import { StoredJobs } from "../../jobs/stored-jobs.js";
import { StoredProposals } from "../../proposals/stored-proposals.js";
import type { Store } from "../../store/store.js";
import { StoredRuns } from "./stored-runs.js";

const ALL = 2 ** 31 - 1;

/**
 * Removes the runs that are older than this, and gives their ids. It keeps each suite's latest and its latest whole one, those that a proposal
 * or a waiting job is about, and whatever the rest share with them.
 */
export async function pruneRuns(store: Store, days: number, dryRun = false): Promise<string[]> {
  const before = new Date(Date.now() - days * 86_400_000).toISOString();
  const all = await new StoredRuns(store).records(0, ALL);
  const whole = all.filter(({ status, filtered }) => status === "finished" && !filtered);
  const latest = [all, whole].flatMap((runs) => unique(runs, ({ suite }) => suite)).map(({ id }) => id);
  const needed = new Set([...latest, ...(await inUse(store))]);
  const old = all.filter(({ id, createdAt }) => createdAt < before && !needed.has(id));
  if (dryRun || old.length === 0) return old.map(({ id }) => id);

  const gone: string[] = [];
  for (const { id } of old) if (await store.transaction((inside) => removeRun(inside, id))) gone.push(id);
  await store.transaction(async (inside) => {
    const kept = new Set((await new StoredRuns(inside).records(0, ALL)).map(({ catalogState }) => catalogState));
    for (const id of unique(old.map(({ catalogState }) => catalogState)))
      if (id && !kept.has(id)) await inside.delete("catalog_states", { id });
  });
  return gone;
}

async function inUse(store: Store): Promise<(string | null | undefined)[]> {
  const jobs = await new StoredJobs<{ run?: string }>(store).unfinished();
  const proposals = await new StoredProposals(store).list();
  return [...proposals.map(({ run }) => run), ...jobs.flatMap(({ task, run }) => [run, task.run])];
}

/** With the contexts that no other run or proof saw. False if something has come to need it. */
async function removeRun(store: Store, run_id: string): Promise<boolean> {
  if ((await inUse(store)).includes(run_id)) return false;
  const seen = await store.select("attempts", { run_id }).select("context_id").distinct().execute();
  for (const table of ["attempts", "run_questions", "run_results", "run_claims", "latest_answers", "jobs"] as const)
    await store.delete(table, { run_id });
  // A comparison is kept under both of its runs' ids.
  const overviews = await store.select("run_digests").select("run_id").where("run_id", "like", `%${run_id}%`).execute();
  await store.delete("run_digests", { run_id: overviews.map((row) => row.run_id) });
  await store.delete("runs", { id: run_id });
  const proofs = (await new StoredProposals(store).list()).flatMap(({ proof }) => proof?.results ?? []);
  const contexts = seen.flatMap((row) => row.context_id ?? []);
  for (const part of chunks(contexts, 500)) {
    const shared = await store.select("attempts", { context_id: part }).select("context_id").distinct().execute();
    const kept = new Set([...shared.map((row) => row.context_id), ...proofs.map(({ context }) => context)]);
    await store.delete("contexts", { id: part.filter((id) => !kept.has(id)) });
  }
  return true;
}
