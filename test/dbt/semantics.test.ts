import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { importCatalog } from "../../src/app/catalog/fill-catalog.js";
import { checkCatalog } from "../../src/app/upkeep/check.js";
import { learn } from "../../src/app/upkeep/learn.js";
import { findTarget } from "../../src/catalog/catalog.js";
import { ContextBuilder } from "../../src/catalog/context/context.js";
import { metricsIn } from "../../src/claims/metric.js";
import { showValue } from "../../src/core/values.js";
import { logOf } from "../support/apiary.js";
import { writeFiles } from "../support/folders.js";
import { describeIn, observatory, runQuestions } from "../support/observatory.js";

const FERRIES = `
  CREATE TABLE ports (id INTEGER, coast VARCHAR);
  INSERT INTO ports VALUES (1, 'east'), (2, 'west');
  CREATE TABLE boats_v1 (id INTEGER, port_id INTEGER, seats INTEGER);
  CREATE TABLE boats_v2 (id INTEGER, port_id INTEGER, seats INTEGER);
  CREATE TABLE boats_v3 (id INTEGER, port_id INTEGER, seats INTEGER);
  INSERT INTO boats_v1 VALUES (1, 1, 5);
  INSERT INTO boats_v2 VALUES (1, 1, 10), (2, 2, 20), (3, 2, 50);
  CREATE TABLE trips (id INTEGER, boat_id INTEGER, left_at TIMESTAMP, pence INTEGER, state VARCHAR, deck INTEGER);
  INSERT INTO trips VALUES
    (1, 1, '2024-01-10 08:00', 100, 'S', 1), (2, 1, '2024-01-31 23:00', 200, 'S', 2), (3, 2, '2024-02-01 09:00', 400, 'S', 1),
    (4, 2, '2024-02-02 09:00', 800, 'X', 1), (5, 9, '2024-02-03 09:00', 1600, 'S', 2), (6, 1, '2024-02-04 09:00', NULL, 'X', 1);`;

const model = (name, rest = {}) => ({ resource_type: "model", package_name: "f", name, schema: "dev", ...rest });
const boats = (version, rest) => model("boats", { alias: `boats_v${version}`, version, latest_version: 2, ...rest });
const accepts = (column_name, kwargs, config = {}) => ({
  ...{ resource_type: "test", column_name, config, attached_node: "model.f.trips" },
  test_metadata: { name: "accepted_values", namespace: null, kwargs },
});
const on = (node) => ({ nodes: [`model.f.${node}`] });
const where = (...all) => ({ where_filters: all.map((where_sql_template) => ({ where_sql_template })) });
const simple = (measure, filter, rest) => ({
  type: "simple",
  filter,
  type_params: { measure: { name: measure, ...rest } },
});
const ratio = (numerator, denominator, filter) => ({ type: "ratio", filter, type_params: { numerator, denominator } });
const own = (agg, expr, rest) => ({
  type: "simple",
  type_params: { expr, metric_aggregation_params: { semantic_model: "trips", agg, ...rest } },
});
const SAILED = "{{ Dimension('trip__state') }} = 'S'";
const WEST = "{{ Dimension('boat__port__coast') }} = 'west'";
const BASE = {
  net_fares: { ...simple("pounds", where(SAILED)), label: "Takings", description: "What the line keeps" },
  trip_count: simple("rows"),
  seats: simple("seats"),
};

function manifest(metrics = {}, nodes = {}) {
  const semantic_models = {
    trips: {
      ...{ name: "trips", depends_on: on("trips"), defaults: { agg_time_dimension: "day" } },
      entities: [
        { name: "trip", type: "primary", expr: "id" },
        { name: "boat", type: "foreign", expr: "boat_id" },
      ],
      dimensions: [
        { name: "day", type: "time", expr: "left_at", type_params: { time_granularity: "day" } },
        { name: "state", type: "categorical", expr: null, description: "Set by the harbour master." },
        { name: "is_odd", type: "categorical", expr: "pence = 100 or deck = 2" },
      ],
      measures: [
        { name: "pounds", agg: "sum", expr: "pence / 100.0 -- stored in pence", description: "Before tax." },
        { name: "rows", agg: "sum", expr: "1" },
        { name: "deck", agg: "max", label: "Top deck", create_metric: true },
      ],
    },
    boats: {
      ...{ name: "boats", depends_on: on("boats.v2"), measures: [{ name: "seats", agg: "sum" }] },
      entities: [
        { name: "boat", type: "primary", expr: "id" },
        { name: "port", type: "foreign", expr: "abs(port_id)" },
      ],
    },
    ports: {
      ...{ name: "ports", depends_on: on("ports"), dimensions: [{ name: "coast", type: "categorical" }] },
      entities: [{ name: "port", type: "unique", expr: "id" }],
    },
  };
  return {
    metadata: { dbt_schema_version: "https://schemas.getdbt.com/dbt/manifest/v12.json", project_name: "f" },
    nodes: {
      ...{ "model.f.trips": model("trips"), "model.f.ports": model("ports"), "model.f.boats.v2": boats(2) },
      "model.f.boats.v1": boats(1, { deprecation_date: "2024-06-30T00:00:00+00:00" }),
      "model.f.boats.v3": boats(3),
      ...nodes,
    },
    semantic_models,
    metrics: Object.fromEntries(
      Object.entries({ ...BASE, ...metrics }).map(([name, rest]) => [name, { name, ...rest }]),
    ),
  };
}

async function ferries(value = manifest(), catalog, more = "") {
  const workspace = await observatory({ engine: "duckdb", more: FERRIES + more, catalog });
  const load = async (next) => {
    writeFiles(workspace.place.dir, { "manifest.json": JSON.stringify(next) });
    return importCatalog(workspace, [join(workspace.place.dir, "manifest.json")]);
  };
  expect((await load(value)).unmatched).toEqual([]);
  const context = async (question = "trips", tokens = 9000) =>
    new ContextBuilder(await workspace.catalog.read(), { tokens }, "duckdb").build(question).text;
  return { workspace, load, context };
}

describe("metrics", () => {
  const percentile = (agg_params) => own("percentile", "pence", { agg_params });
  const derived = (expr, metrics, filter) => ({ type: "derived", filter, type_params: { expr, metrics } });
  const EXACT = {
    least: [own("min", "pence"), 100],
    mean: [own("average", "pence"), 620],
    priced: [own("count", "pence"), 5],
    boats_used: [own("count_distinct", "boat_id"), 3],
    dear: [own("sum_boolean", "pence > 300"), 3],
    middle: [own("median", "pence"), 400],
    smooth: [percentile({ percentile: 0.9 }), 1280],
    stepped: [percentile({ percentile: 0.9, use_discrete_percentile: true }), 1600],
    both_filters: [simple("pounds", where(SAILED), { filter: where("{{ Dimension('trip__is_odd') }}") }), 19],
    either: [simple("rows", where(`${WEST} or {{ Entity('boat') }} = 9`, SAILED)), 2],
    by_path: [simple("rows", where("{{ Dimension('port__coast', entity_path=['boat']) }} is null")), 1],
    whole_day: [simple("pounds", where("{{ TimeDimension('metric_time', 'day') }} <= '2024-01-31'")), 3],
    by_month: [simple("rows", where("{{ Dimension('trip__day').grain('month') }} = '2024-02-01'")), 4],
    of_earners: [simple("seats", where("{{ Metric('net_fares', group_by=['boat']) }} > 3")), 20],
    of_busy_boats: [simple("pounds", where("{{ Metric('trip_count', group_by=['boat']) }} >= 2")), 15],
    filled: [simple("pounds", where("{{ Entity('boat') }} = 7"), { fill_nulls_with: 0 }), 0],
    west_share: [ratio({ name: "trip_count", filter: where(WEST) }, { name: "trip_count" }, where(SAILED)), 0.25],
    per_seat: [ratio({ name: "net_fares" }, { name: "seats" }), 23 / 80],
    nested: [derived("10 / share - net_fares", [{ name: "west_share", alias: "share" }, { name: "net_fares" }]), 17],
  };
  const balance = { name: "day", window_choice: "max", window_groupings: ["boat"] };
  const conversion = { base_measure: { name: "rows" }, conversion_measure: { name: "rows" }, entity: "boat" };
  const IN_WORDS = {
    weekly: [
      {
        type: "cumulative",
        type_params: {
          cumulative_type_params: { metric: { name: "net_fares" }, window: { count: 7, granularity: "day" } },
        },
      },
      "It is the metric Takings, taken over the 7 days that end with each date",
    ],
    growth: [
      derived("net_fares - old", [
        { name: "net_fares" },
        { name: "net_fares", alias: "old", offset_window: { count: "1", granularity: "month" } },
      ]),
      "old is the metric Takings 1 month earlier",
    ],
    closing: [
      own("sum", "pence", { non_additive_dimension: balance }),
      "last left_at for each boat_id, never added up",
    ],
    came_back: [
      { type: "conversion", type_params: { conversion_type_params: conversion } },
      "with the same boat, as a share",
    ],
    rough: [percentile({ percentile: 0.9, use_approximate_percentile: true }), "the approximate 0.9 quantile of pence"],
    unknown: [simple("rows", where("{{ Dimension('boat__colour') }} = 'red'")), "(only where [boat colour] = 'red')"],
    west_so_far: [
      { ...simple("rows", where(WEST)), type: "cumulative" },
      "(only where ports.coast = 'west', joined on trips.boat_id = boats_v2.id, joined on abs(boats_v2.port_id) = ports.id)",
    ],
    by_macro: [simple("rows", where("{{ recent() }}")), "(only where [recent()])"],
    loop: [derived("loop + 1", [{ name: "loop" }]), "It is loop + 1"],
  };
  const only = (cases, place) => Object.fromEntries(Object.entries(cases).map(([name, both]) => [name, both[place]]));

  test("each formula gives the figure that was worked out by hand, and one that would not has words alone", async () => {
    const hidden = { ...own("sum", "deck"), type_params: { ...own("sum", "deck").type_params, is_private: true } };
    const { workspace } = await ferries(manifest({ ...only(EXACT, 0), ...only(IN_WORDS, 0), hidden }));
    const [figures, warehouse] = [{}, await workspace.warehouse()];
    for (const { name, query, definition } of metricsIn(await workspace.catalog.read())) {
      if (query)
        figures[name] = Number(
          Number(showValue((await warehouse.query(query, { seconds: 20 })).rows[0][0])).toFixed(6),
        );
      else expect([definition, definition.includes("`")]).toEqual([expect.stringContaining(IN_WORDS[name][1]), false]);
    }
    expect(figures).toEqual({ Takings: 23, trip_count: 6, seats: 80, "Top deck": 2, ...only(EXACT, 1) });
    const { stale, unchecked } = await checkCatalog(workspace);
    expect([...stale, ...unchecked].filter(({ term }) => term)).toEqual([]);
  });

  test("a question finds a metric by its label or its name, even where little else fits", async () => {
    const { context } = await ferries(manifest(only(EXACT, 0)));
    for (const question of ["What were the takings?", "What were net fares?", "Show net_fares"])
      expect(await context(question, 90)).toContain(
        'Term "Takings": Calculated as `SUM(trips.pence / 100.0)`, over the rows where `trips.state = \'S\'`. It reads trips, by the date in trips.left_at. This is the metric "net_fares". What the line keeps',
      );
  });
});

describe("what is declared in fields", () => {
  const TESTS = {
    a: accepts("state", { values: ["S", "X", "O''K", "gone"] }),
    b: accepts("state", { arguments: { values: ["S", "X", "O''K"] } }),
    c: accepts("deck", { values: [1, 2], quote: false }),
    d: accepts("id", { values: [1] }, { where: "id < 2" }),
    e: accepts("pence", { values: [100] }, { severity: "WARN" }),
    f: accepts("boat_id", { values: ["{{ var('boat') }}", 2] }),
  };

  test("reaches the context beside the descriptions, once, and goes when the project drops it", async () => {
    const { workspace, context, load } = await ferries(manifest({}, TESTS));
    const lines = (await context()).split("\n");
    expect(lines).toEqual(
      expect.arrayContaining([
        "- id (INTEGER, primary key)",
        "- boat_id (INTEGER, references boats_v2.id)",
        "- pence (INTEGER): The measure pounds is `SUM(trips.pence / 100.0)`. Before tax.",
        "- state (VARCHAR): Possible values, exactly as stored: 'O''K', 'S', 'X'. Set by the harbour master.",
        "- deck (INTEGER): Possible values: 1, 2.",
        "- port_id (INTEGER): Refers to ports.id: join on `abs(boats_v2.port_id) = ports.id`.",
        "Table trips: The dimension is_odd is `trips.pence = 100 or trips.deck = 2`.",
        "Table boats_v1: Deprecated, and supported until 2024-06-30. Use boats_v2 instead.",
        "Table boats_v2",
        "Table boats_v3: This is a prerelease, and the current version is boats_v2.",
      ]),
    );
    expect(lines.filter((line) => line.includes("Possible values"))).toHaveLength(2);
    const catalog = await workspace.catalog.read();
    expect(findTarget(catalog, { table: "trips", column: "state" }).description).toBe("");
    expect((await load(manifest({}, TESTS))).changes).toEqual([]);

    const columns = { deck: { name: "deck", description: "1 = lower, 2 = upper." } };
    await load(manifest({}, { ...TESTS, "model.f.trips": model("trips", { columns }) }));
    expect(await context()).toContain("- deck (INTEGER): 1 = lower, 2 = upper.\n");

    await load({
      ...manifest({}, { "model.f.boats.v1": boats(1, { latest_version: 1 }) }),
      semantic_models: {},
      metrics: {},
    });
    expect(await context()).not.toMatch(/Possible values|references boats|harbour|Deprecated|Term /);
  });

  test("a source's own description stands beside its tables", async () => {
    const source_description = "# Harbour\n\nMoney is\nin pence.\n\nAsk Ann.";
    const sources = { "source.f.h.ports": model("ports", { resource_type: "source", source_description }) };
    const { context } = await ferries({ metadata: manifest().metadata, nodes: {}, sources });
    expect(await context()).toContain("Table ports: Money is in pence.\n");
  });

  test("survives the catalog's own export", async () => {
    const { workspace } = await ferries(manifest({}, TESTS));
    const [catalog, other] = [await workspace.catalog.read(), await observatory({ engine: "duckdb", more: FERRIES })];
    await describeIn(other, catalog);
    expect(await other.catalog.read()).toEqual(catalog);
  });

  test("a personal column's list is left out", async () => {
    const columns = { state: { name: "state", meta: { pii: true } } };
    const { context } = await ferries(manifest({}, { a: TESTS.a, "model.f.trips": model("trips", { columns }) }));
    expect(await context()).not.toContain("Possible values");
  });

  test("a contract's foreign key with no columns leads to the parent's key, of its latest version", async () => {
    const constraints = [{ type: "foreign_key", columns: ["boat_id"], to: "ref('boats')" }];
    const trips = model("trips", { constraints, depends_on: { nodes: ["model.f.boats.v1", "model.f.boats.v2"] } });
    const parent = boats(2, { constraints: [{ type: "primary_key", columns: ["id"] }] });
    const nodes = { "model.f.trips": trips, "model.f.boats.v2": parent };
    const { context } = await ferries({ ...manifest({}, nodes), semantic_models: {}, metrics: {} });
    expect(await context()).toContain("- boat_id (INTEGER, references boats_v2.id)\n");
  });

  test("is held against the data, and no correction is drafted into a description", async () => {
    const { workspace } = await ferries(manifest({}, { a: accepts("state", { values: ["S", "Q"] }), c: TESTS.c }));
    const { stale } = await checkCatalog(workspace);
    expect(stale.map(({ column, evidence }) => [column, evidence.join()])).toEqual([
      ["boat_id", expect.any(String)],
      ["state", expect.stringContaining("'X'")],
    ]);
    expect((await workspace.proposals.open()).flatMap(({ changes }) => changes)).toEqual([]);
  });
});

describe("a project in layers", () => {
  const LAYERS = `CREATE SCHEMA raw; CREATE SCHEMA mart;
    CREATE TABLE raw.calls AS SELECT i AS id, ['Dover', 'Hull'][1 + i % 2] AS town FROM range(60) r(i);
    CREATE VIEW mart.staged AS SELECT id, town FROM raw.calls WHERE town IN ('Dover', 'Hull');
    CREATE TABLE mart.visits AS SELECT id, town FROM mart.staged;`;
  const built = (name, compiled_code, parent, rest) =>
    model(name, { schema: "mart", compiled_code, depends_on: { nodes: [parent] }, ...rest });
  const layered = (columns = {}) => {
    const nodes = {
      "model.f.staged": built("staged", "select id, town from raw.calls", "source.f.r.calls"),
      "model.f.visits": built("visits", "select id, town from mart.staged", "model.f.staged", { columns }),
    };
    const sources = { "source.f.r.calls": model("calls", { resource_type: "source", schema: "raw" }) };
    return ferries({ metadata: { ...manifest().metadata, adapter_type: "duckdb" }, nodes, sources }, undefined, LAYERS);
  };

  test("is learned about from its last stage first", async () => {
    const tables = ["raw.calls", "mart.staged", "mart.visits"];
    const { proposals } = await learn((await layered()).workspace, { tables, limit: 1 });
    expect(proposals.map(({ gap }) => gap.table)).toEqual(["mart.visits"]);
  });

  test("has its SQL checked, whether or not that names the schemas", async () => {
    const description =
      "Join on `mart.visits.id = raw.calls.id`. Or on `visits.id = calls.id`. Not `raw.calls.gone = 1`.";
    const { workspace } = await layered({ id: { name: "id", description } });
    const { stale, unchecked } = await checkCatalog(workspace, { tables: ["mart.visits"] });
    expect([stale.flatMap(({ evidence }) => evidence), unchecked]).toEqual([
      ["It no longer runs, since there is no column gone."],
      [],
    ]);
  });
});

describe("no rivals", () => {
  const sum = (filter, formula = "SUM(pence) / 100.0") => `SELECT ${formula} FROM trips WHERE ${filter}`;
  const JOINED = "FROM trips JOIN boats_v2 b ON b.id = boat_id JOIN ports p ON p.id = port_id";
  const WEST_TRIPS = `SELECT COUNT(*) ${JOINED}`;
  const WIDE = `ALTER TABLE trips ADD coast VARCHAR;
    UPDATE trips SET coast = CASE boat_id WHEN 1 THEN 'east' WHEN 2 THEN 'west' END;`;
  const ASKED = "What were the takings?";

  test("a failure on a metric is the agent's, or a matter for a person", async () => {
    const { workspace } = await ferries(manifest({ west_trips: simple("rows", where(WEST)) }));
    const cases = [
      [ASKED, sum("state = 'S'"), sum("true"), "ignored-context"],
      [ASKED, sum("state <> 'X'"), sum("true", "SUM(pence)"), "ignored-context"],
      ["What were the net fares?", sum("state = 'S'"), sum("state = 'sailed'"), "ignored-context"],
      ["How many west trips?", `${WEST_TRIPS} WHERE coast = 'west'`, WEST_TRIPS, "ignored-context"],
      [ASKED, sum("true"), sum("state = 'S'"), "catalog-disagrees"],
      [ASKED, sum("state = 'X'"), sum("state = 'S'"), "catalog-disagrees"],
      [ASKED, sum("state = 'S'", "SUM(pence * 0.8) / 100.0"), sum("state = 'S'"), "catalog-disagrees"],
      [ASKED, sum("state = 'S'", "SUM(deck)"), sum("state = 'S'", "SUM(pence / 100.0)"), "catalog-disagrees"],
      [ASKED, sum("state = 'S' AND deck = 1"), sum("state = 'S'"), "catalog-disagrees"],
      [
        "How many seats are there?",
        "SELECT SUM(seats) FROM boats_v2",
        "SELECT SUM(seats) FROM boats_v1",
        "ignored-context",
      ],
    ];
    const reasons = [];
    for (const [question, sql, answer, cause] of cases) {
      const { diagnosis } = (await runQuestions(workspace, [{ question, sql, answer }])).results[0].attempts[0];
      expect([sql, answer, diagnosis.cause, diagnosis.gaps]).toEqual([sql, answer, cause, []]);
      reasons.push(diagnosis.reason);
    }
    expect(reasons[5]).toContain(
      "The metric \"Takings\" is defined as `SUM(trips.pence / 100.0)` where `trips.state = 'S'`. The expected query has `SUM(trips.pence) / 100.0` where `trips.state = 'X'`.",
    );
  });

  test("a metric's filter on a wide table's copy of its column is no disagreement", async () => {
    const { workspace } = await ferries(manifest({ sunset_trips: simple("rows", where(WEST)) }), undefined, WIDE);
    const asked = [
      {
        question: "How many sunset trips?",
        sql: "SELECT COUNT(*) FROM trips WHERE coast = 'west'",
        answer: "SELECT COUNT(*) FROM trips",
      },
    ];
    const { diagnosis } = (await runQuestions(workspace, asked)).results[0].attempts[0];
    expect([diagnosis.cause, diagnosis.gaps]).toEqual(["ignored-context", []]);
  });

  test("a fact that the metric does not state is still a gap", async () => {
    const { workspace } = await ferries();
    const on = (coast) => `SELECT SUM(pence) / 100.0 ${JOINED} WHERE state = 'S' AND coast = '${coast}'`;
    const asked = [{ question: "What were the takings on the East coast?", sql: on("east"), answer: on("East") }];
    const { diagnosis } = (await runQuestions(workspace, asked)).results[0].attempts[0];
    expect(diagnosis.gaps[0]).toMatchObject({ rule: "undocumented-values", column: "coast" });
  });

  test("learning makes no standing rule of a metric's filter", async () => {
    const shapes = ["SUM(pence)", "COUNT(*)", "MAX(pence)", "AVG(pence)", "MIN(left_at)", "COUNT(DISTINCT boat_id)"];
    const logs = [logOf(...shapes.map((formula) => sum("state <> 'X'", formula)))];
    const rules = async (value) => {
      const { proposals } = await learn((await ferries(value)).workspace, { logs, tables: ["trips"] });
      return proposals.flatMap(({ claims }) => claims).filter(({ kind }) => kind === "default-filter");
    };
    expect(await rules({ ...manifest(), metrics: {} })).toHaveLength(1);
    expect(await rules(manifest())).toEqual([]);
  });
});
