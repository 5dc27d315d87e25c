import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { openProject } from "../../src/app/project/workspace.js";
import { loadNodes } from "../../src/catalog/embedded/node-rows.js";
import { cli } from "../support/cli.js";
import { DBT, dbt } from "../support/dbt.js";
import { describeWith } from "../support/needs.js";
import { scratch, shared } from "../support/scratch.js";

const SUITE = resolve("test/dbt/suite.yaml");

async function succeeds(dir, ...args) {
  const { code, out } = await dbt(dir, ...args);
  // The project has a deprecated version on purpose.
  expect([code, out.match(/\[WARNING\](?!.*dim_riders\.v1).*/g)], out).toEqual([0, null]);
}

async function build(dir, command = "build") {
  await succeeds(dir, command);
  await succeeds(dir, "docs", "generate");
}

const nodesIn = (dir) => JSON.parse(readFileSync(join(dir, "target/manifest.json"), "utf8")).nodes;

describeWith(DBT, "a project that the real dbt builds", () => {
  /** It is healed with the baseline agent, and rebuilt with the export applied. */
  const healed = shared(async () => {
    const dir = scratch();
    cpSync("test/dbt/project", dir, { recursive: true });
    await build(dir);
    const metamend = cli(dir);
    await metamend.run("init", "--warehouse", "cycles.duckdb");
    await metamend.run("catalog", "import", ".");
    await metamend.run("run", SUITE);
    const drafts = (await metamend.json("heal")).value.filter(({ ask }) => !ask);
    for (const { id } of drafts) await metamend.run("approve", id);
    const exportPatch = async () => (await metamend.run("catalog", "export", "--dbt", ".")).out;
    const apply = (input) => execFileSync("patch", ["-p1", "--force"], { cwd: dir, input });
    apply(await exportPatch());
    await build(dir);
    return { dir, metamend, drafts, exportPatch, apply };
  });

  test("what the project already defines gets no draft", () => {
    expect(healed.drafts.map(({ gap }) => gap.term ?? `${gap.table}.${gap.column}`).sort()).toEqual([
      "Long hauls",
      "dim_riders_v2.plan_code",
      "journeys.bike_kind",
      "journeys.fare",
      "riders_history.plan_code",
      "stations.zone",
    ]);
  });

  test("each approved fact reaches its model, version, snapshot, seed or docs block, and no other", () => {
    const nodes = nodesIn(healed.dir);
    const about = (id, column) => nodes[id].columns[column].description;
    expect(about("model.cycles.fct_rides", "bike_kind")).toContain("2 means electric");
    expect(about("model.cycles.dim_riders.v2", "plan_code")).toContain("'S' means student");
    expect(about("model.cycles.dim_riders.v1", "plan_code")).toBe("The rider's plan.");
    expect(about("snapshot.cycles.riders_history", "plan_code")).toContain("'S' means student");
    expect(about("seed.cycles.stations", "zone")).toContain("'centre', 'north', 'south'");
    expect(about("model.cycles.stg_rides", "fare")).toContain("divide by 100");
    expect(JSON.stringify(nodes["model.cycles.fct_rides"].config.meta)).toContain("journeys.minutes > 35");
    const offered = Object.values(nodes).filter(({ tags }) => tags.includes("metamend"));
    expect(offered.map((one) => `${one.attached_node} ${one.test_metadata.kwargs.values}`).sort()).toEqual([
      "model.cycles.dim_riders.v2 M,P,S",
      "model.cycles.fct_rides 1,2",
      "seed.cycles.stations centre,north,south",
      "snapshot.cycles.riders_history M,P,S",
    ]);
  });

  test("importing the rebuilt project leaves no change over", async () => {
    const { metamend, exportPatch } = healed;
    const changed = async () => (await metamend.json("catalog", "import", ".")).value.changes;
    // The block's other user is the same column one model earlier, and so gains the sentence too.
    expect(await changed()).toMatchObject([{ kind: "description", table: "stg_rides", column: "fare" }]);
    expect([await exportPatch(), await changed()]).toEqual(["", []]);
  });

  test("a test's name is kept without the values that it lists", async () => {
    const workspace = await openProject({ dir: healed.dir, env: {}, actor: "tester" });
    const kept = (await loadNodes(workspace.store).finally(() => workspace.close())).flatMap((one) => one.assertions);
    expect(kept).toContainEqual({ name: "accepted_values_fct_rides_status", column: "status" });
  });

  test("a branch that renames a column and changes a metric's filter is reported exactly", async () => {
    const branch = scratch();
    cpSync(healed.dir, branch, { recursive: true, filter: (path) => !path.endsWith(".metamend") });
    const edit = (file, from, to) => {
      const path = join(branch, "models/marts", file);
      writeFileSync(path, readFileSync(path, "utf8").replace(from, to));
    };
    edit("fct_rides.sql", "minutes, fare", "minutes as duration, fare");
    edit("marts.yml", "name: minutes", "name: duration");
    edit("semantic.yml", "= 'C'", "in ('C', 'R')");
    // The author forgets zone_days and the measure, so only the changed model builds.
    await succeeds(branch, "run", "--select", "fct_rides");
    await succeeds(branch, "docs", "generate");
    const { value } = await healed.metamend.json("impact", "--dbt", join(branch, "target"), "--state", "target");
    expect(value.operations).toMatchObject([
      { kind: "rename-column", table: "journeys", column: "minutes", to: "duration" },
      { kind: "change-definition", object: "metric", table: "takings" },
    ]);
    expect(value.dbt.effects.map(({ name, effect }) => `${name} ${effect}`)).toEqual([
      "journeys.minutes renamed",
      "zone_days fails",
      "Weekly zone report fails",
    ]);
    const resting = (operation, kind) =>
      value.breaks.flatMap((one) => (one.operation === operation && one.kind === kind ? one.name : [])).sort();
    expect([resting(0, "metric"), resting(0, "question")]).toEqual([
      ["typical_ride"],
      ["long-hauls", "typical-ride", "zone-minutes"],
    ]);
    expect([resting(1, "metric"), resting(1, "question")]).toEqual([
      ["takings_per_ride"],
      ["takings", "takings-per-ride"],
    ]);
  });

  test("reverts are carried back, with the tests and the term that came with them", async () => {
    const { metamend, drafts, exportPatch, apply, dir } = healed;
    for (const { id } of drafts) await metamend.run("revert", id);
    apply(await exportPatch());
    for (const file of ["models/docs.md", "models/marts/marts.yml"])
      expect(readFileSync(join(dir, file), "utf8")).toBe(readFileSync(join("test/dbt/project", file), "utf8"));
    expect(await exportPatch()).toBe("");
  });
});
