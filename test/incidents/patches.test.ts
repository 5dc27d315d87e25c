import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { approve } from "../../src/app/review/decide.js";
import { STACKS } from "../../src/incidents/choices.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { writeFiles } from "../support/folders.js";
import { checked, filesOf, git, scan } from "../support/incidents.js";
import { describeIn, OBSERVATORY, observatory } from "../support/observatory.js";
import { scratch } from "../support/scratch.js";

const SQL = "select *\nfrom raw_exposures";

/** What dbt leaves after a build in which a test of the model failed. It strips the model's text. */
function targetOf(path, text) {
  const metadata = (kind) => ({
    dbt_schema_version: `https://schemas.getdbt.com/dbt/${kind}/v12.json`,
    generated_at: "2025-01-02T03:04:05Z",
    project_name: "sky",
  });
  const nodes = {
    "model.sky.exposures": {
      ...{ resource_type: "model", name: "exposures", schema: "main", package_name: "sky", raw_code: text.trim() },
      ...{ original_file_path: path, path: path.replace(/^(\.\/)?\w+\//, "") },
    },
    "test.sky.t": {
      name: "t",
      column_name: "sky",
      attached_node: "model.sky.exposures",
      test_metadata: { name: "unique" },
    },
  };
  return {
    "target/manifest.json": JSON.stringify({ metadata: metadata("manifest"), nodes }),
    "target/run_results.json": JSON.stringify({
      metadata: metadata("run-results"),
      results: [{ unique_id: "test.sky.t", status: "fail" }],
    }),
  };
}

function project(path, text) {
  const top = scratch();
  git(top, "init");
  const dir = join(top, "data team");
  writeFiles(dir, { "dbt_project.yml": "name: sky\n", [path]: text, ...targetOf(path, text) });
  return dir;
}

/** Applies it with each tool, in a folder below the repository's top, and gives the repair's files. */
function apply(dir, proposal) {
  const { "repair.patch": input, "pull-request.md": _, ...files } = filesOf(proposal);
  const copy = scratch();
  cpSync(dir, copy, { recursive: true });
  execFileSync("git", ["apply"], { cwd: dir, input, stdio: "pipe" });
  execFileSync("patch", ["-p1", "--force", "--fuzz=0"], { cwd: copy, input });
  for (const [path, content] of Object.entries(files))
    expect([dir, copy].map((one) => readFileSync(join(one, path), "utf8"))).toEqual([content, content]);
  return files;
}

test.each([
  ["models/exposures.sql", `\n\n  ${SQL}\n\n\n`],
  ["models/night log/exposures.sql", `\uFEFF${SQL.replace("\n", "\r\n")}\r\n`],
  ['./models/nuit étoilée "1"/exposures.sql', `-- a/b\r-- c\r\n${SQL}`],
  ["transform/exposures.sql", `-- a/b\n++ c\n${SQL}`],
])("a patch for %s applies, with the model's file at hand or without", async (path, text) => {
  const [workspace, dir] = [await observatory(), project(path, text)];
  const beside = apply(dir, (await scan(workspace, { dbt: scratch(targetOf(path, text)) })).proposal);
  expect(Object.keys(beside)).toContain(`${/\w+/.exec(path)}/metamend/exposures_checked.sql`);
  expect(readFileSync(join(dir, path), "utf8")).toBe(text);

  const whole = project(path, text);
  const inPlace = apply(whole, (await scan(workspace, { dbt: whole })).proposal);
  expect(inPlace[join(dirname(path), "exposures_unchecked.sql")]).toBe(text);
});

test("a patch fits the project as it is now, and not as dbt last saw it", async () => {
  const [workspace, dir] = [await observatory(), project("models/exposures.sql", SQL)];
  const files = async () => filesOf((await scan(workspace, { dbt: dir })).proposal);
  await files();
  writeFiles(dir, { "models/exposures.sql": `${SQL} -- later`, "models/exposures_unchecked.sql": "select 1" });
  expect(await files()).toMatchObject({ "models/exposures_unchecked_2.sql": `${SQL} -- later` });
  writeFiles(dir, { "models/exposures.sql": `${SQL} where '{{ this.name }}' <> ''` });
  expect(await files()).not.toHaveProperty(["models/exposures.sql"]);
});

test("a table's second repair applies and runs after its first, and so does that of a namesake", async () => {
  const more = "CREATE SCHEMA old; CREATE TABLE old.exposures AS FROM exposures";
  const [workspace, dir] = [await observatory({ engine: "duckdb", more }), scratch()];
  const copy = join(scratch(), "copy.duckdb");
  await runScript("duckdb", copy, `${OBSERVATORY} ${more}`);
  const [sky, grade] = ["sky", "grade"].map((column) => ({ check: "unique", column }));
  const made = [];
  for (const [catalog, stacks] of [
    [checked("exposures", sky), STACKS],
    [checked("exposures", sky, grade), STACKS],
    [checked("old.exposures", sky), ["sql", "airflow"]],
  ]) {
    await describeIn(workspace, catalog);
    await scan(workspace, { stacks });
    const [proposal] = await workspace.proposals.open();
    await approve(workspace, proposal.id, proposal.digest);
    const [path, views] = Object.entries(apply(dir, proposal)).find(([name]) => name.endsWith("_views.sql"));
    await runScript("duckdb", copy, views);
    made.push(path);
  }
  expect(made).toEqual(["sql/exposures_views.sql", "sql/exposures_2_views.sql", "sql/old_exposures_views.sql"]);
});

test("no patch writes through a link", async () => {
  const files = { "dbt_project.yml": "name: sky\n", "shared/exposures.sql": SQL, "models/other.sql": "select 1" };
  const dir = scratch({ ...files, ...targetOf("models/linked/exposures.sql", SQL) });
  symlinkSync(join(dir, "shared"), join(dir, "models/linked"));
  const { proposal } = await scan(await observatory(), { dbt: dir });
  expect(Object.keys(apply(dir, proposal))).toContain("models/metamend/exposures_checked.sql");
});
