import { join } from "node:path";
import { expect, test } from "vitest";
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
    "undocumented-filter",
    "undocumented-unit",
    "undocumented-values",
  ]);

  const { value } = await json("demo", "--approve-all");
  expect(value.proposals.map(({ id, status }) => [id, status])).toEqual(waiting.map(({ id }) => [id, "applied"]));
  expect(
    value.proposals.filter(({ gap, proof }) => gap.rule !== "missing-owner" && proof?.outcome !== "PASSED"),
  ).toEqual([]);
  expect(value.before.pass + value.before.fail).toBeGreaterThanOrEqual(24);
  expect(value.heldOut.after.pass).toBeGreaterThan(value.heldOut.before.pass);
  const { results } = (await json("runs", "last", "-C", "metamend-demo")).value;
  expect(results.filter(({ diagnosis }) => diagnosis?.fault === "catalog")).toEqual([]);
  expect(results.filter(({ diagnosis }) => diagnosis?.fault === "agent").length).toBeGreaterThan(0);

  const warehouse = await open(join(dir, "metamend-demo", "shop.duckdb"));
  const { rows } = await warehouse.query("SELECT count(*), sum(estimated_size) FROM duckdb_tables()");
  expect([rows[0][0] >= 8n, rows[0][1] >= 50_000n]).toEqual([true, true]);
});

test("a finished demo starts over, and ends the same", async () => {
  const { run } = cli(scratch());
  const scores = async () =>
    /before +after\n.*Open to healing.*\n.*Held out.*\n.*/.exec(
      (await run("demo", "--approve-all", "--sample", "bikeshare")).out,
    )?.[0];
  const first = await scores();
  expect(first).toMatch(/Held out +0 of 4 \(0%\) +3 of 4/);
  expect(await scores()).toBe(first);
});
