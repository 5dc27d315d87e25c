import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { StoredJobs } from "../../src/jobs/stored-jobs.js";
import { Worker } from "../../src/jobs/worker.js";
import { openStore } from "../../src/store/store.js";
import { scratch } from "../support/scratch.js";

async function withJob(runJob) {
  const store = await openStore(join(scratch(), "state.db"), "w");
  onTestFinished(() => store.close());
  const log = new StoredJobs(store);
  const id = await log.add({}, "long", "tester");
  const stop = new AbortController().signal;
  const worker = new Worker({
    db: store.db,
    turnSeconds: 10,
    stop,
    runJob,
    onError() {},
    onEnded: async () => {},
    isOutage: () => true,
  });
  return { store, job: () => log.get(id), turn: () => worker.turn("w", "long") };
}

test.each([
  [true, "running"],
  [false, "failed"],
])("a job that is cut short five times, and gets further each time: %s", async (further, status) => {
  const { job, turn } = await withJob(async ({ job: { done }, onProgress }) => {
    onProgress(done + Number(further), 100);
    await expect.poll(job).toMatchObject({ done: done + Number(further) });
    throw new Error("down");
  });
  for (let i = 0; i < 5; i++) await turn();
  expect((await job()).status).toBe(status);
});

test("a worker that stalled neither takes its own job again, nor ends one that another has taken", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => vi.useRealTimers());
  let [turns, aborted] = [0, false];
  const { store, job, turn } = await withJob(async ({ signal }) => {
    turns++;
    await store.db.updateTable("leases").set({ expires_at: "2020-01-01T00:00:00.000Z" }).execute();
    await turn();
    await store.db.updateTable("leases").set({ token: "another's" }).execute();
    await vi.advanceTimersByTimeAsync(6000);
    aborted = signal.aborted;
    return { notes: [] };
  });
  await turn();
  expect([turns, aborted, (await job()).status]).toEqual([1, true, "running"]);
});
