import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { importCatalog } from "../../src/app/catalog/fill-catalog.js";
import { healRun } from "../../src/app/healing/heal-run.js";
import { approve } from "../../src/app/review/decide.js";
import { findTarget } from "../../src/catalog/catalog.js";
import { dbtEntries } from "../../src/catalog/dbt/dbt-entries.js";
import { parseDbtJson } from "../../src/catalog/dbt/json.js";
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

  test("reads a manifest with a comment and a trailing comma as it does a clean one", () => {
    const clean = '{"nodes": {"d": {"version": 2, "latest_version": 3}}}';
    expect(parseDbtJson("manifest.json", `// By hand.\n${clean.replace("3}", "3,}")}`)).toEqual(JSON.parse(clean));
  });

  test("takes the bare NaN and Infinity that dbt writes, in its artifacts alone", async () => {
    const description = 'From "-Infinity", or NaN, in C:\\';
    const manifest = artifact("manifest", { nodes: { d: model("domes", {}, { description, meta: { range: [] } }) } });
    const workspace = await observatory();
    const dir = scratch({
      "target/manifest.json": manifest.replace('"range":[]', '"range": [-Infinity, NaN, Infinity], "owner": "ops"'),
      "own.json": '{"tables": [{"name": "domes", "description": NaN}]}',
    });
    await importCatalog(workspace, [join(dir, "target")]);
    expect(findTarget(await workspace.catalog.read(), { table: "domes", column: null })).toMatchObject({
      description,
      owners: ["ops"],
    });
    await expect(importCatalog(workspace, [join(dir, "own.json")])).rejects.toThrow("own.json:1: not valid JSON");
  });

  test("a project that was never built says what to run", async () => {
    await expect(importCatalog(await observatory(), [scratch({ "dbt_project.yml": "name: o" })])).rejects.toThrow(
      "dbt docs generate",
    );
  });
});

const entriesOf = (nodes, sources = {}) =>
  dbtEntries({ path: "manifest.json", value: { nodes, sources } }).filter(({ about }) => about === "asset");

test.each([["t"], [""]])(
  "a relationship attached to %j is an assertion on each of its two columns",
  (attached_node) => {
    const linked = dbtTest("relationships", "p_id", ["p", "t"], { to: "ref('p')", field: "id" });
    const nodes = { t: model("t"), p: model("p"), linked: { ...linked, name: "linked", attached_node } };
    const entries = dbtEntries({ path: "manifest.json", value: { nodes } }).filter(({ about }) => about === "node");
    expect(entries.map(({ node }) => node.assertions)).toEqual([
      [{ name: "linked", column: "p_id" }],
      [{ name: "linked", column: "id" }],
    ]);
  },
);

describe("keys", () => {
  const keysWith = (config, metadata = {}, weakened = ["unique", "relationships"]) => {
    const tests = ["unique", "not_null", "relationships"].map((name) => {
      const linked = name === "relationships";
      const own = dbtTest(name, "id", linked ? ["p", "t"] : ["t"], linked ? { to: "ref('p')", field: "id" } : {});
      const kwargs = { ...own.test_metadata.kwargs, ...metadata.kwargs };
      return [name, weakened.includes(name) ? { ...own, config, test_metadata: { name, ...metadata, kwargs } } : own];
    });
    const [{ primaryKey, foreignKeys }] = entriesOf({ t: model("t"), p: model("p"), ...Object.fromEntries(tests) });
    return [primaryKey.length, foreignKeys.length];
  };

  test.each([
    [{}],
    [{ severity: "ERROR", where: null, error_if: "!= 0", limit: null }],
    [{ error_if: ">0", warn_if: ">9" }],
  ])("tests with %j give keys", (config) => expect(keysWith(config)).toEqual([1, 1]));

  test.each([
    [{ where: "is_live" }],
    [{ severity: "warn" }],
    [{ error_if: "> 10" }],
    [{ enabled: false }],
    [{ fail_calc: "count(*) / 100" }],
    [{ limit: 0 }],
    [{}, { namespace: "loose" }],
    [{}, { kwargs: { row_condition: "is_live" } }],
  ])("tests with %j give none", (config, metadata) => {
    expect([keysWith(config, metadata), keysWith(config, metadata, ["not_null"])]).toEqual([
      [0, 0],
      [0, 1],
    ]);
  });

  test.each([
    [{ to: "ref('p')", to_columns: ["no"] }],
    [{ to: '"db"."marts"."p"', to_columns: ["no"] }],
    [{ expression: "{{ target.schema }}.p (no)" }],
  ])("constraints give keys, with the parent as %j", (parent) => {
    const t = model(
      "t",
      { p_no: { constraints: [{ type: "foreign_key", ...parent }] } },
      { constraints: [{ type: "primary_key", columns: ["a", "b"] }], depends_on: { nodes: ["p"] } },
    );
    expect(entriesOf({ t, p: model("p") })[0]).toMatchObject({
      primaryKey: ["a", "b"],
      foreignKeys: [{ columns: ["p_no"], table: "marts.p", references: ["no"] }],
    });
  });
});

test.each([
  [{ meta: { pii: true } }, true],
  [{ config: { meta: { contains_pii: "yes" } } }, true],
  [{ meta: { isPII: 1, owner: 5 } }, true],
  [{ meta: { pii: "email" } }, true],
  [{ meta: { data_classification: "Confidential" } }, true],
  [{ config: { tags: "pii" } }, true],
  [{ meta: { pii: false, sensitive: "no", contains_phi: null } }, false],
  [{ meta: { classification: "non-PII", no_pii: true, case_sensitive: true } }, false],
])("%j on a model, a source or a column is personal: %s", (marking, personal) => {
  const source = { ...model("s", {}, marking), resource_type: "source" };
  const entries = entriesOf({ t: model("t", { c: marking }, marking) }, { source });
  expect(entries.map(({ tags }) => tags.includes("pii"))).toEqual([personal, personal, personal]);
});

test("what dbt has dropped is dropped, in the schema that is the table's own", async () => {
  const workspace = await observatory({
    engine: "duckdb",
    more: "CREATE SCHEMA sales; CREATE TABLE sales.bands (id INT)",
  });
  const load = async (columns, config) => {
    const tests = ["unique", "not_null"].map((name) => [name, { ...dbtTest(name, "id", ["sales"]), config }]);
    const nodes = {
      raw: model("bands", { id: {}, label: {} }, { schema: "raw", description: "Raw." }),
      main: model("bands", { "label.inner": { meta: { pii: true } } }, { schema: "main", description: "Main." }),
      sales: model("bands", columns, { schema: "dev_sales", config: { schema: "sales" } }),
      ...Object.fromEntries(tests),
    };
    await importCatalog(workspace, [scratch({ "manifest.json": artifact("manifest", { nodes }) })]);
    const { tables } = await workspace.catalog.read();
    return ["bands", "sales.bands"].map((name) => tables.find((table) => table.name === name));
  };
  expect(await load({ id: { description: "The band." } })).toMatchObject([
    { description: "Main.", columns: [{ tags: [] }, { tags: ["pii"] }] },
    { primaryKey: ["id"], columns: [{ description: "The band." }] },
  ]);
  expect(await load({}, { where: "id > 0" })).toMatchObject([
    { primaryKey: ["id"] },
    { primaryKey: [], columns: [{ description: "" }] },
  ]);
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
  const exported = () => cli(workspace.place.dir).run("catalog", "export", "--dbt", dir, "--no-tests");
  execFileSync("patch", ["-p1"], { cwd: dir, input: (await exported()).out });
  expect(readFileSync(join(dir, "models/schema.yml"), "utf8")).toBe(yaml(`"The sky. ${values}"`));
  expect(await exported()).toMatchObject({ code: 0, out: "", err: expect.stringContaining("nothing to add") });
});
