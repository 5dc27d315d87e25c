import { join } from "node:path";
import { expect, test } from "vitest";
import { importCatalog } from "../../src/app/catalog/fill-catalog.js";
import { reviewMigration } from "../../src/app/impact/review-migration.js";
import { dbtLineage } from "../../src/catalog/dbt/lineage/dbt-lineage.js";
import { observatory } from "../support/observatory.js";
import { scratch } from "../support/scratch.js";

const T = '"db"."raw"."t"';
const model = (name, sql, parents = ["t"], more = {}) => ({
  ...{ resource_type: "model", name, alias: name, database: "db", schema: "main", language: "sql" },
  ...{ compiled_code: sql, depends_on: { nodes: parents }, ...more },
});
const CATALOG = {
  nodes: {},
  sources: {
    t: { metadata: {}, columns: Object.fromEntries([..."abc"].map((name, index) => [name, { name, index }])) },
  },
};

function said(models, catalog: unknown = CATALOG, adapter_type = "duckdb") {
  const sources = { t: { resource_type: "source", name: "t", identifier: "t", database: "db", schema: "raw" } };
  const nodes = Object.fromEntries(models.map((one) => [one.name, one]));
  const names = (reads) =>
    reads
      .map(({ table, column }) => `${table}.${column}`)
      .sort()
      .join("+");
  return [...dbtLineage({ metadata: { adapter_type }, nodes, sources }, catalog).values()].map((own) =>
    [
      ...own.columns.map(({ name, from, unchanged }) => `${name}${unchanged ? "=" : "<"}${names(from)}`),
      ...(own.rows.length > 0 ? [`rows<${names(own.rows)}`] : []),
      ...own.tables.flatMap(({ table, exact }) => (exact ? [] : `${table}?`)),
    ].join(" "),
  );
}

test.each([
  [`select a as x, b + 1 as y from ${T} where c`, "x=t.a y<t.b rows<t.c"],
  [`select * exclude (b) replace (a + b as a) from ${T}`, "a<t.a+t.b c=t.c"],
  [`select a, count(b) as n from ${T} group by 1`, "a=t.a n<t.b rows<t.a"],
  [`select a, sum(b) as n from ${T} group by all order by n`, "a=t.a n<t.b rows<t.a"],
  [`select a from ${T} order by b limit 1`, "a=t.a rows<t.b"],
  [`select a, rank() over w as r from ${T} window w as (order by b)`, "a=t.a r<t.b"],
  [`select a, (select max(b) from ${T} where c) as m from ${T}`, "a=t.a m<t.b+t.c"],
  [`select a from ${T} union all select 1`, "a<t.a"],
  [`select a from ${T} union select b from ${T}`, "a<t.a+t.b rows<t.a+t.b"],
  [`select top 1 a from ${T}`, "t?"],
  ["", "t?"],
])("the model %s", (sql, expected) => expect(said([model("m", sql)])).toEqual([expected]));

test("with no catalog.json, columns pass down in order, and a star on a source gives those that are asked of it", () => {
  const models = [
    model("last", 'select * from "db"."main"."mid"', ["mid"]),
    model("mid", 'select b as x from "db"."main"."first" where not b', ["first"]),
    model("first", `select * from ${T}`),
  ];
  expect(said(models, null)).toEqual(["b=t.b t?", "x=first.b rows<first.b", "x=mid.x"]);
});

test("an ORDER BY decides rows only where something downstream takes them as they come", () => {
  const sorted = model("sorted", `select a from ${T} order by b`);
  const first = (sql) => said([sorted, model("reader", `select a from "db"."main"."sorted" ${sql}`, ["sorted"])])[0];
  expect([first("limit 1"), first("order by a limit 1")]).toEqual(["a=t.a rows<t.b", "a=t.a"]);
});

test("an ephemeral model is looked through, and a Python model stays possible", () => {
  const models = [
    model("e", `select a from ${T}`, ["t"], { config: { materialized: "ephemeral" } }),
    model("m", `with __dbt__cte__e as (select a from ${T}) select * from __dbt__cte__e`, ["e"]),
    model("p", "def model(dbt, session): ...", ["e"], { language: "python" }),
  ];
  expect(said(models)).toEqual(["a=t.a", "a=t.a", "t?"]);
});

test.each([
  [{ unique_key: "a", updated_at: "b" }, "dbt_valid_to<t.b rows<t.a+t.b"],
  [{ unique_key: ["a"], check_cols: ["c"] }, "dbt_valid_to< rows<t.a+t.c"],
  [
    { unique_key: "a", check_cols: "all", snapshot_meta_column_names: { dbt_valid_to: "until" } },
    "until< rows<t.a+t.b+t.c",
  ],
])("a snapshot with %j", (config, end) => {
  const [own] = said([model("s", `select * from ${T}`, ["t"], { resource_type: "snapshot", config })]);
  expect(own.slice(-end.length)).toBe(end);
});

test.each([
  ['where 1 > (select max(x) from "db"."main"."m")', "", "rows<t.a+t.b"],
  ["", "{% if is_incremental() %} where c > (select max(x) from {{ this }}) {% endif %}", "rows<t.a+t.b+t.c"],
  ["", "{% if is_incremental() %} where {{ fresh() }} {% endif %}", "rows<t.a t?"],
])("an incremental model %s%s", (filter, raw_code, rows) => {
  const more = { raw_code, config: { materialized: "incremental", unique_key: "a" } };
  expect(said([model("m", `select a, b as x from ${T} ${filter}`, ["t"], more)])).toEqual([`a=t.a x=t.b ${rows}`]);
});

test.each([
  ["bigquery", "select * except (b, c), b + 1 as x from `db`.`raw`.`t`", "a=t.a x<t.b"],
  ["snowflake", "select a:b.c::string as x from db.raw.t", "x<t.a"],
])("the adapter %s", (adapter, sql, expected) => expect(said([model("m", sql)], CATALOG, adapter)).toEqual([expected]));

test("after an import, a review follows a column to the models, tests and exposures that it bears on", async () => {
  const workspace = await observatory();
  const table = (name) => `"db"."main"."${name}"`;
  const check = (on, column_name) => ({
    resource_type: "test",
    name: `${on}_${column_name}`,
    attached_node: on,
    column_name,
  });
  const models = [
    model(
      "staged",
      `with s as (select id, span, dome_id from ${table("exposures")}) select id, span from s where id > 0`,
      ["e"],
    ),
    model("spans", `select span * 2 as twice, 1 as one from ${table("staged")}`, ["staged"]),
    model("tally", `select count(*) as n from ${table("staged")}`, ["staged"]),
    model("opaque", "", ["spans"]),
    ...[check("spans", "twice"), check("spans", "one")],
  ];
  const manifest = JSON.stringify({
    metadata: { dbt_schema_version: "dbt/manifest/v12.json", adapter_type: "duckdb" },
    nodes: Object.fromEntries(models.map((one) => [one.name, one])),
    sources: { e: { resource_type: "source", name: "exposures", database: "db", schema: "main" } },
    exposures: { board: { name: "board", depends_on: { nodes: ["tally"] } } },
  });
  await importCatalog(workspace, [join(scratch({ "manifest.json": manifest }), "manifest.json")]);
  const hit = async (change) => {
    const { affected, breaks } = await reviewMigration(workspace, `ALTER TABLE exposures ${change}`, {
      dialect: "duckdb",
    });
    const told = affected.map(({ name, certainty, columns }) =>
      `${name.split(".").at(-1)} ${certainty} ${columns}`.trim(),
    );
    return [...told, ...breaks.filter(({ kind }) => kind === "assertion").map(({ name }) => name)].join("; ");
  };
  expect(await hit("DROP span")).toBe("staged column span; spans column twice; opaque possible; spans_twice");
  expect(await hit("ALTER id TYPE text")).toBe(
    "staged column id,span; spans column twice,one; tally column n; board column; opaque column; spans_twice; spans_one",
  );
  // It is named and not used, so only the loss of its name matters.
  expect([await hit("DROP dome_id"), await hit("ALTER dome_id TYPE real")]).toEqual(["staged column", ""]);
});
