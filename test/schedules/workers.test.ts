import { expect, test } from "vitest";
import { storeLocation } from "../../src/app/project/workspace.js";
import { showSchedule } from "../../src/app/schedules/describe-schedules.js";
import { pauseSchedule, removeSchedule } from "../../src/app/schedules/edit-schedules.js";
import { runScheduleNow } from "../../src/app/schedules/run-schedule.js";
import { StoredJobs } from "../../src/jobs/stored-jobs.js";
import { Site } from "../../src/server/site.js";
import { fireDue } from "../../src/server/worker/schedules.js";
import { startWorker } from "../../src/server/worker/start-worker.js";
import { copyState } from "../../src/store/copy.js";
import { openStore } from "../../src/store/store.js";
import { start } from "../support/cli.js";
import { openWorkspace } from "../support/observatory.js";
import { COUNT, scheduled, told } from "../support/schedules.js";
import { scratch, whenDone } from "../support/scratch.js";
import { onEachStore } from "../support/stores.js";

const LONG_AGO = new Date("2001-01-01T00:00:00Z");
const SLOWLY = { timeout: 60_000 };

async function worker({ workspace }) {
  const errors = [];
  const site = new Site(workspace);
  const running = await startWorker(site, { info() {}, error: (error) => errors.push(error) });
  whenDone(async () => {
    await running.close();
    expect(errors).toEqual([]);
  });
  return running;
}

async function workerProcess({ workspace: { place } }) {
  const { child, ended } = start(place.dir, ["worker"], place.env);
  whenDone(async () => {
    child.kill();
    expect((await ended).err).not.toContain('"error"');
  });
  await new Promise((resolve) => child.stderr.on("data", (text) => text.includes("worker started") && resolve()));
}

const statuses = async ({ workspace }) => (await workspace.store.rows("jobs")).map(({ status }) => status).sort();
const shown = ({ workspace }) => showSchedule(workspace, "nightly");
const fire = ({ store }, now) => fireDue(store.db, now, (error) => expect.fail(error));

/** Fires it as if its next time had come. */
async function fireNext(world) {
  const [due] = (await shown(world)).nextTimes;
  await fire(world.workspace, new Date(due));
  return due;
}

/** Makes the agent keep a wrong answer back. `asked` settles once it has the question. */
function holdAnswer(world) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const asked = new Promise((resolve) => {
    world.answers.count = () => {
      resolve();
      return released.then(() => "SELECT 0");
    };
  });
  return { asked, release };
}

onEachStore((newEnv, kind) => {
  test("two workers run a schedule once, though it was missed many times", async () => {
    const world = await scheduled({ env: newEnv() });
    world.answers.count = "SELECT 0";
    await Promise.all([workerProcess(world), workerProcess(world)]);
    await world.workspace.store.update("schedules", {}, { next_at: LONG_AGO.toISOString() });
    await expect.poll(() => statuses(world), SLOWLY).toEqual(["done"]);
    await fire(world.workspace, new Date());

    const { nextTimes, skippedAt, last } = await shown(world);
    expect([await statuses(world), world.agent.requests.length, skippedAt]).toEqual([["done"], 2, null]);
    expect(Date.parse(nextTimes[0])).toBeGreaterThan(Date.now());
    expect(world.taken.map(told)).toEqual([[`ana question_failing: ${COUNT.question}`]]);
    expect(world.taken[0].schedule.url).toBe(`http://127.0.0.1:4280/schedules/${world.id}?workspace=project`);
    expect((await new StoredJobs(world.workspace.store).get(last.job)).actor).toBe('schedule "nightly"');
  });

  test("of many that find it due at one instant, one queues it, and a paused one is never due", async () => {
    const world = await scheduled({ env: newEnv(), now: LONG_AGO });
    expect((await shown(world)).late).toBe(true);
    // On SQLite, two connections of one process would wait for each other.
    const other = kind === "SQLite" ? world.workspace : await openWorkspace(world.workspace.place);
    await Promise.all([world.workspace, other, world.workspace, other].map((one) => fire(one, new Date())));
    await pauseSchedule(world.workspace, "nightly", true);
    await fire(world.workspace, new Date("2999-01-01"));
    expect([await statuses(world), (await shown(world)).skippedAt]).toEqual([["queued"], null]);
  });

  test("a copy of the state goes on from what its schedules have told", async () => {
    const world = await scheduled();
    world.answers.count = "SELECT 0";
    await runScheduleNow(world.workspace, "nightly");
    const copy = await openStore(storeLocation({ dir: scratch(), env: newEnv() }), "project");
    whenDone(() => copy.close());
    await copyState(world.workspace.store.db, copy.db, { label: "The copy", fromPostgres: false });
    const rows = await copy.rows("schedules");
    expect(rows).toEqual(await world.workspace.store.rows("schedules"));
    expect(rows).toMatchObject([{ known: expect.stringContaining("failing") }]);
  });
});

test("a round that is still running is not started again, and a restart goes on with it", async () => {
  const world = await scheduled({ now: LONG_AGO });
  const { asked, release } = holdAnswer(world);
  const first = await worker(world);
  await asked;
  const due = await fireNext(world);
  expect([await statuses(world), (await shown(world)).skippedAt]).toEqual([["running"], due]);
  await expect(runScheduleNow(world.workspace, "nightly")).rejects.toThrow("is running already");

  const closed = first.close();
  setTimeout(release, 1000);
  await closed;
  await worker(world);
  await expect.poll(() => statuses(world), SLOWLY).toEqual(["done"]);
  const runs = await world.workspace.store.count("runs", {});
  expect([runs, world.agent.requests.length, world.taken.length]).toEqual([1, 2, 1]);
});

test("nor is one that a command is running", async () => {
  const world = await scheduled();
  const { asked, release } = holdAnswer(world);
  const running = runScheduleNow(world.workspace, "nightly");
  await asked;
  const due = await fireNext(world);
  release();
  await running;
  expect([await statuses(world), (await shown(world)).skippedAt]).toEqual([[], due]);
});

test("a cancelled round tells nothing and forgets nothing, and removing a schedule cancels its round", async () => {
  const world = await scheduled({ now: LONG_AGO, plan: { repeat: 30 } });
  const { store, runs } = world.workspace;
  world.change("UPDATE exposures SET span = 5");
  let held = holdAnswer(world);
  await worker(world);
  await held.asked;
  await new StoredJobs(store).update((await shown(world)).job, { status: "cancelling" });
  setTimeout(held.release, 1000);
  await expect.poll(() => shown(world), SLOWLY).toMatchObject({ last: { cancelled: true, digest: null } });
  expect([await statuses(world), (await runs.record()).status, world.taken]).toEqual([["cancelled"], "stopped", []]);

  await runScheduleNow(world.workspace, "nightly");
  expect(world.taken.map(told)).toEqual([
    ["ana incident_opened: exposures.span", `ana question_failing: ${COUNT.question}`],
  ]);

  world.change("UPDATE exposures SET span = 600");
  held = holdAnswer(world);
  await fireNext(world);
  await held.asked;
  await removeSchedule(world.workspace, "nightly");
  setTimeout(held.release, 1000);
  await expect.poll(() => statuses(world), SLOWLY).toEqual(["cancelled", "cancelled"]);
  // No digest will tell of the incident that it resolved, so the usual notice does.
  expect((await store.rows("outbox")).map(({ body }) => JSON.parse(body).event).sort()).toEqual([
    "digest",
    "incident_resolved",
  ]);
});
