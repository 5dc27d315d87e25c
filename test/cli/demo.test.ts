import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadSettings } from "../../src/app/project/settings.js";
import { withWorkspace } from "../../src/app/project/workspace.js";
import { reject } from "../../src/app/review/decide.js";
import { findSample, prepareSample } from "../../src/app/samples/samples.js";
import { gapKey } from "../../src/core/subject.js";
import { withLease } from "../../src/store/lease.js";
import { cli } from "../support/cli.js";
import { scratch } from "../support/scratch.js";
import { open } from "../support/warehouse.js";

test("the demo shows each diagnosis and proposal, writes nothing, and can then be approved", async () => {
  const dir = scratch();
  const { run, json } = cli(dir);
  const { code, out } = await run("demo");
  expect([code, out]).toEqual([
    0,
    expect.stringMatching(
      /no model.*catalog's fault.*agent's fault.*Held out.*Evidence.*Nothing is written yet.*review/s,
    ),
  ]);
  const waiting = (await json("proposals", "-C", "metamend-demo")).value;
  expect([...new Set(waiting.map(({ gap }) => gap.rule))].sort()).toEqual([
    "catalog-drift",
    "missing-column-description",
    "missing-owner",
    "missing-table-description",
    "missing-term",
    "owner-question",
    "undocumented-filter",
    "undocumented-unit",
    "undocumented-values",
  ]);

  const { value } = await json("demo", "--approve-all");
  expect(value.proposals.map(({ id, status }) => [id, status])).toEqual(
    waiting.map(({ id, ask }) => [id, ask ? "asking" : "applied"]),
  );
  expect(value.proposals.filter(({ ask, proof }) => !ask && proof?.outcome !== "PASSED")).toEqual([]);
  expect((await json("runs", "-C", "metamend-demo")).value).toHaveLength(2);
  expect(value.before.pass + value.before.fail).toBeGreaterThanOrEqual(24);
  expect(value.heldOut.after.pass).toBeGreaterThan(value.heldOut.before.pass);
  const { results } = (await json("runs", "last", "-C", "metamend-demo")).value;
  expect(results.filter(({ diagnosis }) => diagnosis?.fault === "catalog")).toEqual([]);
  expect(results.filter(({ diagnosis }) => diagnosis?.fault === "agent").length).toBeGreaterThan(0);

  const warehouse = await open(join(dir, "metamend-demo", "shop.duckdb"));
  const { rows } = await warehouse.query("SELECT count(*), sum(estimated_size) FROM duckdb_tables()");
  expect([rows[0][0] >= 8n, rows[0][1] >= 50_000n]).toEqual([true, true]);
});

test("the demo goes on from where it was, and starts over only when it is told to", async () => {
  const dir = scratch();
  const { json } = cli(dir);
  const place = { dir: join(dir, "metamend-demo"), env: {}, actor: "tester" };
  const state = () =>
    withWorkspace(place, async ({ runs, proposals }) => ({
      runs: (await runs.records(0, 99)).map(({ id }) => id),
      proposals: (await proposals.list()).map(({ id, status }) => [id, status]),
    }));

  const owner = (await json("demo", "--sample", "bikeshare")).value.proposals.at(-1);
  await withWorkspace(place, (workspace) => reject(workspace, owner.id, "Not theirs."));
  const first = (await json("demo", "--approve-all")).value;
  expect([first.heldOut.before.pass, first.heldOut.after.pass]).toEqual([0, 3]);
  const done = await state();
  expect(done.runs).toHaveLength(2);
  expect(first.proposals.filter(({ gap }) => gapKey(gap) === gapKey(owner.gap)).map(({ status }) => status)).toEqual([
    "rejected",
  ]);

  // Whatever file is missing is made again, and the rest is left alone.
  for (const name of ["metamend.yaml", "bikeshare.sqlite", "bikeshare-questions.yaml"]) rmSync(join(place.dir, name));
  expect((await json("demo", "--approve-all")).value).toEqual(first);
  await expect(prepareSample(place, findSample())).rejects.toThrow(/on the sample bikeshare.*--start-over/);
  const startOver = () => prepareSample(place, findSample("bikeshare"), { startOver: true });
  await withWorkspace(place, ({ store }) =>
    withLease(store, "a server", 0, () => expect(startOver()).rejects.toThrow("Stop it before")),
  );
  expect(await state()).toEqual(done);

  appendFileSync(join(place.dir, "metamend.yaml"), "concurrency: 3\n");
  const again = (await json("demo", "--start-over")).value;
  expect([again.before, again.after, (await state()).runs.length]).toEqual([first.before, null, 1]);
  expect(again.proposals.filter(({ status }) => status !== "pending" && status !== "asking")).toEqual([]);
  expect(loadSettings(place.dir, {}).concurrency).toBe(3);
});
