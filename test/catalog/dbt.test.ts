import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { importCatalog } from "../../src/app/catalog.js";
import { healRun } from "../../src/app/healing.js";
import { approve } from "../../src/app/review.js";
import { findTarget } from "../../src/catalog/catalog.js";
import { dbtPatch } from "../../src/catalog/export/dbt-patch.js";
import { cli } from "../support/cli.js";
import { observatory, runQuestions } from "../support/observatory.js";
import { scratch } from "../support/scratch.js";

const artifact = (kind, body) =>
  JSON.stringify({ metadata: { dbt_schema_version: `https://schemas.getdbt.com/dbt/${kind}/v12.json` }, ...body });
const model = (name, columns = {}, rest = {}) => ({
  resource_type: "model",
  name,
  schema: "marts",
  columns: Object.fromEntries(Object.entries(columns).map(([column, fields]) => [column, { name: column, ...fields }])),
  ...rest,
});
const dbtTest = (name, column_name, nodes, kwargs = {}) => ({
  resource_type: "test",
  column_name,
  test_metadata: { name, kwargs },
  depends_on: { nodes },
});

function target(sky = "The weather.") {
  const nodes = {
    "model.o.shots": model(
      "shots",
      { sky: { description: sky }, gone: { description: "Dropped." } },
      { alias: "exposures", group: "night", depends_on: { nodes: ["model.o.inlined"] } },
    ),
    "model.o.inlined": model(
      "inlined",
      {},
      { config: { materialized: "ephemeral" }, depends_on: { nodes: ["model.o.domes"] } },
    ),
    "model.o.domes": model(
      "domes",
      { id: {}, site: { description: "The summit.", meta: { contains_pii: true } } },
      { description: "Buildings.", tags: ["core"], meta: { owner: "ops" } },
    ),
    "model.o.targets": model("targets", { id: {} }),
    "test.o.a": dbtTest("relationships", "id", ["model.o.domes", "model.o.targets"], {
      to: "ref('domes')",
      field: "id",
    }),
  };
  const sources = {
    "source.o.raw.domes": {
      ...model("domes", { raw_site: { description: "Raw." } }),
      resource_type: "source",
      schema: "raw",
      description: "Not these.",
    },
  };
  const columns = { SKY: { name: "SKY", type: "TEXT", index: 1 } };
  return scratch({
    "dbt_project.yml": "name: o",
    "target/manifest.json": artifact("manifest", {
      nodes,
      sources,
      groups: { g: { name: "night", owner: { name: "night-crew" } } },
    }),
    "target/catalog.json": artifact("catalog", {
      nodes: { "model.o.shots": { metadata: { schema: "marts", name: "exposures", type: "VIEW" }, columns } },
    }),
    "target/run_results.json": artifact("run-results", {}),
  });
}

describe("importing", () => {
  test("takes descriptions, owners, tags, keys and lineage, and reports drift", async () => {
    const workspace = await observatory();
    const { unmatched } = await importCatalog(workspace, [target()]);
    const find = async (table, column = null) => findTarget(await workspace.catalog.read(), { table, column });
    expect(await find("domes")).toMatchObject({
      description: "Buildings.",
      owners: ["ops"],
      tags: ["core"],
      foreignKeys: [],
    });
    expect(await find("domes", "site")).toMatchObject({ description: "The summit.", tags: ["pii"] });
    expect([(await find("exposures")).owners, (await find("targets")).foreignKeys]).toEqual([
      ["night-crew"],
      [{ columns: ["id"], table: "domes", references: ["id"] }],
    ]);
    expect(await workspace.catalog.related("domes")).toMatchObject({ upstream: [], downstream: ["exposures"] });
    expect(unmatched.map(({ name }) => name)).toEqual(["exposures.gone", "raw.domes"]);
  });

  test("with no warehouse, dbt's catalog says which columns exist", async () => {
    const { json } = cli(scratch());
    expect((await json("catalog", "import", join(target(), "target"))).value.unmatched).toMatchObject([
      { name: "marts.exposures.gone" },
    ]);
    expect((await json("catalog", "show", "exposures")).value.tables).toMatchObject([
      { kind: "view", columns: [{ name: "SKY", description: "The weather." }] },
    ]);
  });

  test("a project that was never built says what to run", async () => {
    await expect(importCatalog(await observatory(), [scratch({ "dbt_project.yml": "name: o" })])).rejects.toThrow(
      "dbt docs generate",
    );
  });
});

test("an approved change survives a new import, and becomes a patch that applies", async () => {
  const workspace = await observatory();
  await importCatalog(workspace, [target()]);
  await runQuestions(workspace, [{ question: "How many exposures had a clear sky?", rows: [[4]] }]);
  await approve(workspace, (await healRun(workspace)).proposals[0].id);
  const values = "Possible values, exactly as stored: 'Clear', 'Cloudy', 'Hazy'.";
  await importCatalog(workspace, [target("The sky.")]);
  expect(findTarget(await workspace.catalog.read(), { table: "exposures", column: "sky" }).description).toBe(
    `The sky. ${values}`,
  );

  const yaml = (text) =>
    `# Ours\nmodels:\n\n    -   name: shots\n        config: {alias: exposures}\n        columns:\n        -   name: sky   # keep\n            description: ${text}  # me\n`;
  const dir = scratch({ "dbt_project.yml": "name: o", "models/schema.yml": yaml("The sky.") });
  const exported = () => cli(workspace.place.dir).run("catalog", "export", "--dbt", dir);
  execFileSync("patch", ["-p1"], { cwd: dir, input: (await exported()).out });
  expect(readFileSync(join(dir, "models/schema.yml"), "utf8")).toBe(yaml(`"The sky. ${values}"`));
  expect(await exported()).toMatchObject({ code: 0, out: "", err: expect.stringContaining("nothing to add") });
});

function patched(files, additions) {
  const dir = scratch({ "dbt_project.yml": "name: o", ...files });
  const { patch, skipped } = dbtPatch(dir, additions);
  if (patch) execFileSync("patch", ["-p1", "--binary"], { cwd: dir, input: patch });
  return { skipped, read: (name) => readFileSync(join(dir, name), "utf8") };
}

const ADDED = `It's "new": #1.`;
const column = (body) =>
  `models:\n  - name: t\n    columns:\n      - name: c\n${body}\n      - name: d  # last\n  - name: u\n`;

test.each([
  ["plain", column("        description: Old"), `Old. ${ADDED}`],
  ["single quotes", column("        description: 'Old.' # why"), `Old. ${ADDED}`],
  ["double quotes", column('        description: "Old."'), `Old. ${ADDED}`],
  [
    "a folded block",
    column("        description: >\n            Old\n            text\n\n        tests: [unique]"),
    `Old text. ${ADDED}\n`,
  ],
  ["a literal block", column("        description: |-\n          Old."), `Old.\n${ADDED}`],
  ["a doc block", column(`        description: '{{ doc("c") }}'`), `{{ doc("c") }} ${ADDED}`],
  ["an empty description", column("        description:\n        tests: [unique]"), ADDED],
  ["no description", column("        tests:\n          - unique"), ADDED],
  ["a flow map", "models:\n  - {name: t, columns: [{name: c}]}\n", ADDED],
  [
    "no such column",
    "models:\n  - name: t\n    columns:\n    - name: d\n      tests:\n      - unique\n\n  # next\n  - name: u\n",
    ADDED,
  ],
  ["an empty flow list", "models:\n  - name: t\n    columns: []\n", ADDED],
  ["an empty columns key", "models:\n  - name: t\n    columns:\n  - name: u\n", ADDED],
  ["no columns and no last line break", "models:\n  - name: t\n    description: T", ADDED],
  ["CRLF", column("        tests: [unique]").replaceAll("\n", "\r\n"), ADDED],
])("edits YAML with %s, and keeps every other line", (_, before, expected) => {
  const after = patched({ "models/s.yml": before }, [{ table: "main.T", column: "c", text: ADDED }]).read(
    "models/s.yml",
  );
  expect(parse(after).models[0].columns.find(({ name }) => name === "c").description).toBe(expected);
  const lost = before.split("\n").filter((line) => !after.split("\n").includes(line));
  expect(lost.length, after).toBeLessThanOrEqual(1);
  expect([after.match(/#/g).length - 1, /[^\r]\n/.test(after)]).toEqual([
    before.match(/#/g)?.length ?? 0,
    !before.includes("\r"),
  ]);
});

test("a source is edited only for a table in its schema", () => {
  const files = { "models/s.yml": "sources:\n  - name: landing\n    schema: raw\n    tables:\n      - name: t\n" };
  const { skipped, read } = patched(files, [
    { table: "sales.t", column: null, text: "Wrong." },
    { table: "raw.t", column: null, text: "Right." },
  ]);
  expect([parse(read("models/s.yml")).sources[0].tables, skipped.map(({ target }) => target)]).toEqual([
    [{ name: "t", description: "Right." }],
    ["sales.t"],
  ]);
});

test("a model with no YAML gets a file, Jinja stays text, and what cannot be placed is listed", () => {
  const files = {
    "models/marts/t.sql": "select 1",
    "models/s.yml":
      "sources:\n  - name: raw\n    tables:\n      - name: t\nmodels:\n  - name: v\n    description: &shared One\n",
    "dbt_packages/x/s.yml": "models:\n  - name: w\n",
  };
  const additions = ["t", "v", "w"].map((table) => ({ table, column: null, text: "Holds {{ env_var('X') }}." }));
  const { skipped, read } = patched(files, additions);
  expect(parse(read("models/marts/t.yml")).models).toEqual([
    { name: "t", description: "{% raw %}Holds {{ env_var('X') }}.{% endraw %}" },
  ]);
  expect(read("models/s.yml")).toBe(files["models/s.yml"]);
  expect(skipped).toMatchObject([
    { target: "v", reason: expect.stringContaining("anchor") },
    { target: "w", reason: expect.stringContaining("no model") },
  ]);
});
