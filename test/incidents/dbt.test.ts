import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { initProject } from "../../src/app/project/init.js";
import { readArtifacts } from "../../src/incidents/dbt/artifacts.js";
import { dbtResults } from "../../src/incidents/dbt/results.js";
import { alwaysQuote, quoteText } from "../../src/sql/quoting.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { cli } from "../support/cli.js";
import { DBT, DBT_PROJECT, dbt } from "../support/dbt.js";
import { writeFiles } from "../support/folders.js";
import { checked, filesOf, git, ODD, scan } from "../support/incidents.js";
import { describeWith } from "../support/needs.js";
import { describeIn, openWorkspace } from "../support/observatory.js";
import { scratch } from "../support/scratch.js";

const COLUMN = "the sky's {state}";
const PROJECT = {
  ...DBT_PROJECT,
  "models/domes.sql": "{{ config(access='private', group='night') }} select 1 as id",
  // As an editor on Windows saves it, and under a name that is not its table's.
  "models/night/exposures.sql": `{{ config(materialized='table', alias='night {log}') }}\r\nselect * from (values (1, 'it''s {clear}', 1), (2, 'fog', 1), (2, null, 1), (3, null, 9), (4, null, null))\r\n  as t (id, "${COLUMN}", dome) -- the end`,
  "models/nightly.sql": "select count(*) as n from {{ ref('exposures') }}",
  "models/schema.yml": stringify({
    version: 2,
    groups: [{ name: "night", owner: { name: "Night shift" } }],
    models: [
      {
        name: "exposures",
        config: { group: "night" },
        columns: [
          { name: "id", data_tests: ["unique", "not_null"] },
          {
            name: COLUMN,
            quote: true,
            data_tests: [{ accepted_values: { arguments: { values: ["it''s {clear}"] } } }],
          },
          {
            name: "dome",
            data_tests: [
              { relationships: { arguments: { to: "ref('domes')", field: "id" }, config: { where: "id > 0" } } },
            ],
          },
        ],
      },
    ],
  }),
};

describeWith(DBT, "with the real dbt", () => {
  test("a failing build gives incidents, the approved patch applies, the next build passes, and only that resolves them; so does a second round", {
    timeout: 300_000,
  }, async () => {
    const top = scratch();
    const dir = join(top, "analytics");
    writeFiles(dir, PROJECT);
    git(top, "init");
    const { run, json } = cli(dir);
    const statuses = async (target = "target") =>
      (await json("incidents", "--dbt", target)).value.map(({ status }) => status);
    expect((await dbt(dir, "build")).code).toBe(1);
    cpSync(join(dir, "target"), join(top, "failed"), { recursive: true });
    await run("init", "--warehouse", "sky.duckdb");
    await run("catalog", "import", "target");

    const { value: incidents, err } = await json("incidents", "--dbt", "target");
    expect(incidents.map(({ check, table, column, problem }) => [check, table, column, problem]).sort(), err).toEqual([
      ["accepted_values", "night {log}", COLUMN, null],
      ["relationship", "night {log}", "dome", null],
      ["unique", "night {log}", "id", null],
    ]);
    const { value: proposal } = await json("approve", incidents[0].proposal);
    expect(proposal.repair).toMatchObject({ stacks: ["dbt"], rows: { total: 5, kept: 2, quarantined: 3 } });
    git(dir, "apply", join(proposal.repair.folder, "repair.patch"));
    expect(readFileSync(join(dir, "models/night/night_log_unchecked.sql"), "utf8")).toContain(
      PROJECT["models/night/exposures.sql"],
    );
    expect(await statuses()).toEqual(Array(3).fill("awaiting_validation"));

    const built = await dbt(dir, "build");
    expect([built.code, built.results().filter(({ status }) => status === "pass").length], built.out).toEqual([0, 5]);
    expect((await json("incidents", "list")).value.map(({ status }) => status)).toEqual(
      Array(3).fill("awaiting_validation"),
    );
    expect(await statuses()).toEqual(Array(3).fill("resolved"));
    expect(await statuses("../failed")).toEqual(Array(3).fill("resolved"));

    const tests = (...columns) =>
      writeFiles(dir, {
        "models/schema.yml": PROJECT["models/schema.yml"] + stringify(columns).replace(/^(?=.)/gm, "      "),
      });
    const repair = async () => {
      expect((await dbt(dir, "build")).code).toBe(1);
      return (await json("approve", (await json("incidents", "--dbt", "target")).value[0].proposal)).value.repair;
    };
    const small = { name: "id", data_tests: [{ accepted_values: { arguments: { values: [1] } } }] };
    tests(small);
    await repair();
    tests(small, { name: "dome", data_tests: ["not_null"] });
    const second = await repair();
    git(dir, "apply", join(second.folder, "repair.patch"));
    const again = await dbt(dir, "build");
    expect([second.incidents.length, again.code, await statuses()], again.out).toEqual([
      2,
      0,
      Array(5).fill("resolved"),
    ]);
  });
});

const about = (kind) => ({
  dbt_schema_version: `https://schemas.getdbt.com/dbt/${kind}/v5.json`,
  generated_at: "2025-01-02T03:04:05.678901Z",
});
const MODEL = {
  resource_type: "model",
  name: "m",
  schema: "main",
  raw_code: "select 1",
  original_file_path: "models/m.sql",
};

function read({ test: own = {}, status = "fail", model, sources, args }) {
  const nodes = {
    "model.p.m": { ...MODEL, ...model },
    "test.p.t": { name: "t", column_name: "c", depends_on: { nodes: ["model.p.m"] }, ...own },
  };
  const dir = scratch({
    "manifest.json": JSON.stringify({
      metadata: about("manifest"),
      nodes,
      macros: {
        "macro.p.stamp": { name: "stamp", macro_sql: "{{ own() }}", depends_on: { macros: ["macro.p.own"] } },
        "macro.p.own": { name: "own", macro_sql: "'{{ this.name }}'" },
        "macro.p.cents": { name: "cents", macro_sql: "{# not this #} {{ x }} * 100 -- this model" },
      },
      sources: { "source.p.s.raw": { name: "raw", loaded_at_field: "at" } },
    }),
    "run_results.json": JSON.stringify({
      metadata: about("run-results"),
      args,
      results: sources ? [] : [{ unique_id: "test.p.t", status }],
    }),
    "sources.json": JSON.stringify({
      metadata: about("sources"),
      results: sources ? [{ unique_id: "source.p.s.raw", ...sources }] : [],
    }),
  });
  return dbtResults(readArtifacts(dir));
}

test.each([
  ["fail", "fail"],
  ["warn", "fail"],
  ["pass", "pass"],
  ["error", "error"],
  ["skipped"],
  ["success"],
  ["constructor"],
])("a test with the status %s", (status, outcome) => {
  const { results, notes } = read({ status });
  expect([results[0]?.outcome, notes.length > 0]).toEqual([outcome, !outcome]);
});

test.each([
  ["error", "fail"],
  ["warn", "fail"],
  ["pass", "pass"],
  ["runtime error", "error"],
  ["Error", "fail"],
  ["Warn", "fail"],
  ["Pass", "pass"],
])("a source's freshness with the status %s", (status, outcome) => {
  const criteria = { warn_after: { count: 30, period: "minute" }, error_after: { count: null, period: null } };
  expect(read({ sources: { status, criteria } }).results).toMatchObject([
    { outcome, table: "raw", column: "at", demand: { hours: 0.5 }, at: "2025-01-02T03:04:05.678Z" },
  ]);
});

test.each([
  [
    { name: "accepted_range", namespace: "dbt_utils", kwargs: { min_value: 0, inclusive: false } },
    { kind: "range", min: { value: "0", strict: true }, max: null },
  ],
  [{ name: "accepted_range", namespace: "dbt_utils", kwargs: { max_value: "getdate()" } }, { kind: "custom" }],
  [
    { name: "accepted_values", kwargs: { values: [1, 2], quote: false } },
    { kind: "accepted_values", values: ["1", "2"] },
  ],
  [{ name: "accepted_values", kwargs: { values: "{{ var('all') }}" } }, { kind: "custom" }],
  [{ name: "unique", namespace: "mine" }, { kind: "custom" }],
  [undefined, { kind: "custom" }],
])("the test %j", (test_metadata, demand) =>
  expect(read({ test: { test_metadata } }).results[0].demand).toMatchObject(demand),
);

test.each([
  [{}, null],
  [
    { raw_code: "{{ config(tags=['})'], meta={'a': {'b': 1}}) }} select {{ var('this') }} from {{ ref('model') }}" },
    null,
  ],
  [{ config: { materialized: "incremental" } }, "it is built as incremental"],
  [{ config: { "post-hook": [{ sql: "update" }] } }, "it has a hook"],
  [{ raw_code: "select '{{ this.name }}'" }, "its SQL depends on its own name or config"],
  [{ raw_code: "select {{ config.get('meta').fx }}" }, "its SQL depends on its own name or config"],
  [
    { raw_code: "{% if target.name == 'prod' %}{{ config(schema='a') }}{% endif %} select 1" },
    "its SQL depends on its own name or config",
  ],
  [{ raw_code: "select {{ p.stamp() }}" }, "the macro own depends on its name or config"],
  [{ raw_code: "select {{ cents('a') }} as stamp", depends_on: { macros: ["macro.p.own"] } }, null],
  [{ resource_type: "seed" }, "it is a seed"],
  [{ original_file_path: "../m.sql" }, "it is no SQL file in the project"],
])("whether a patch may rewrite the model %j", (model, fixed) => {
  const { dbt: node } = read({ model }).results[0];
  expect([node.fixed, node.model === null]).toEqual([fixed, fixed !== null]);
});

test("a model keeps the config that its file has, and none that is only one target's", () => {
  const call = `{{- config(\n  schema="a" if target.name == "prod" else "}} b") -}}`;
  const model = {
    raw_code: `{# {{ config(x=1) }} #}${call}\nselect 1`,
    config: { schema: "b", group: "g" },
    columns: { c: { constraints: [{ type: "not_null" }] } },
  };
  expect(read({ model }).results[0].dbt).toMatchObject({
    model: { config: call },
    shared: { group: "g" },
    required: ["c"],
  });
});

test("a pass on no rows is no verdict", () => {
  expect(read({ status: "pass", args: { empty: true } })).toEqual({
    results: [],
    notes: [expect.stringContaining("--empty")],
  });
});

test("a folder that dbt did not build is refused", () => {
  expect(() => readArtifacts(scratch())).toThrow(/no manifest\.json/);
  expect(() => readArtifacts(scratch({ "manifest.json": "{}" }))).toThrow(/no run_results\.json/);
  expect(() => readArtifacts(scratch({ "manifest.json": "{}", "run_results.json": '{\n"metadata": {' }))).toThrow(
    /run_results\.json:2/,
  );
});

describeWith(DBT, "beside a table that dbt does not build", () => {
  test("names and values with template braces come through dbt's SQL and YAML as they are", async () => {
    const dir = scratch(DBT_PROJECT);
    const [table, name] = [ODD.table, ODD.column].map(alwaysQuote);
    await runScript(
      "duckdb",
      join(dir, "sky.duckdb"),
      `CREATE TABLE ${table} AS SELECT unnest([${quoteText(ODD.value)}, 'bad', 'worse']) AS ${name}`,
    );
    const place = { dir, env: {}, actor: "tester" };
    await initProject(place, join(dir, "sky.duckdb"));
    const workspace = await openWorkspace(place);
    await describeIn(
      workspace,
      checked(ODD.table, { check: "accepted_values", column: ODD.column, values: [ODD.value] }),
    );
    writeFiles(dir, filesOf((await scan(workspace, { stacks: ["dbt"] })).proposal));
    await workspace.close();
    const built = await dbt(dir, "build");
    expect(built.code, built.out).toBe(0);
    const warehouse = await (await openWorkspace(place)).warehouse();
    expect((await warehouse.query("SELECT * FROM night_log_o_clock_checked")).rows).toEqual([[ODD.value]]);
    const { nodes } = JSON.parse(readFileSync(join(dir, "target/manifest.json"), "utf8"));
    expect(nodes["model.sky.night_log_o_clock_quarantine"].description).toContain(`The rows of ${ODD.table} that`);
  });
});
