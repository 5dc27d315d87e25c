import { describe, expect, test } from "vitest";
import { approve } from "../../src/app/review/decide.js";
import { readAssertion } from "../../src/catalog/datahub/read/assertion-demands.js";
import { StoredIncidents } from "../../src/incidents/stored-incidents.js";
import { DATAHUB_MCP, observatoryOnDataHub, urnOf, useDataHub } from "../support/datahub.js";
import { filesOf, scan } from "../support/incidents.js";
import { addReaders, bi } from "../support/lineage.js";
import { describeWith } from "../support/needs.js";

const is = (operator, value) => ({ operator, parameters: { value: { value: String(value) } } });
const values = (path, rest) => ({ fieldValuesAssertion: { field: { path }, excludeNulls: true, ...rest } });
const metric = (name, rest) => ({ fieldMetricAssertion: { field: { path: "a" }, metric: name, ...rest } });
const MORE = `CREATE TABLE logs (updated_at TIMESTAMP); CREATE TABLE lamps (id INTEGER, spare TEXT); CREATE TABLE vents (id INTEGER);`;

/** One of each type, each on a table of its own: the type, its definition, the table, and what should come of it. */
const TYPES = [
  [
    "DATASET",
    { datasetAssertion: { fields: [{ path: "site" }], aggregation: "UNIQUE_PROPOTION", ...is("EQUAL_TO", "1.0") } },
    "domes",
    "unique",
    "quarantine",
  ],
  [
    "FIELD",
    { fieldAssertion: { filter: { sql: "is_test = 0 -- real ones" }, ...values("span", is("GREATER_THAN", 300)) } },
    "exposures",
    "range",
    "quarantine",
  ],
  [
    "VOLUME",
    { volumeAssertion: { type: "ROW_COUNT_TOTAL", rowCountTotal: is("GREATER_THAN_OR_EQUAL_TO", 9) } },
    "bands",
    "row_count",
    "hold",
  ],
  [
    "SQL",
    { sqlAssertion: { type: "METRIC", statement: "SELECT COUNT(*) FROM log.main.observers;", ...is("EQUAL_TO", 0) } },
    "observers",
    "sql",
    "hold",
  ],
  [
    "FRESHNESS",
    { freshnessAssertion: { schedule: { fixedInterval: { unit: "HOUR", multiple: 6 } } } },
    "logs",
    "freshness",
    "hold",
  ],
  [
    "DATA_SCHEMA",
    {
      schemaAssertion: {
        compatibility: "EXACT_MATCH",
        fields: [
          { path: "id", nativeType: "INTEGER" },
          { path: "watts", nativeType: "REAL" },
        ],
      },
    },
    "lamps",
    "schema",
    "reshape",
  ],
  [
    "CUSTOM",
    { customAssertion: { type: "Great Expectations", field: { path: "id" }, logic: "is prime" } },
    "vents",
    "custom",
    "hold",
  ],
];
const MODEL = "urn:li:mlModel:(urn:li:dataPlatform:mlflow,seeing,PROD)";

function assert({ state }, id, table, info, ...runs) {
  const record = { on: urnOf(table), info, runs: runs.map((result, i) => [1000 + i, result]) };
  state.set(`urn:li:assertion:${id}`, record);
  return record;
}

describeWith(DATAHUB_MCP, "incidents on DataHub", () => {
  describe.each([
    ["Core", "MetamendAssertions", 2],
    ["Cloud", "SearchDatasetAssertions", 7],
  ])("%s", (name, operation, pages) => {
    const hub = useDataHub({ cloud: name === "Cloud" });

    test("each type of assertion, among pages of others, goes from its failure to its pass", {
      timeout: 300_000,
    }, async () => {
      const { gms } = hub;
      const workspace = await observatoryOnDataHub(hub, { more: MORE });
      addReaders(gms);
      gms.state.set(MODEL, { name: "seeing", upstreams: [bi("weekly")] });
      const outcomes = [["FAILURE", "SUCCESS"], ["ERROR"], ["INIT"], []];
      for (let i = 0; i < 120; i++) assert(gms, `other-${i}`, "exposures", { type: "CUSTOM" }, ...outcomes[i % 4]);
      const records = TYPES.map(([type, definition, table]) =>
        assert(gms, type, table, { type, ...definition }, "SUCCESS", "FAILURE"),
      );
      assert(gms, "far", "no_such_table", { type: "CUSTOM" }, "FAILURE").on = bi("nightly");
      if (name === "Core") assert(gms, "removed", "domes", { type: "CUSTOM" }, "FAILURE").removed = true;

      const { tally, incidents } = await scan(workspace);
      expect(tally).toEqual({ pass: 30, fail: 7, error: 30 });
      const asked = gms.calls.filter(
        ({ body }) =>
          /Assertions\(/.test(body?.query ?? "") &&
          (name === "Core" || JSON.stringify(body.variables).includes("exposures")),
      );
      expect(asked.map(({ body }) => body.query.includes(operation))).toEqual(Array(pages).fill(true));
      expect(gms.calls.filter(({ writes }) => writes)).toEqual([]);
      const files = {};
      for (const [, , table, check, option] of TYPES) {
        const incident = incidents.find((own) => own.table === table);
        expect(incident).toMatchObject({ check, problem: null });
        const { proposal } = await approve(workspace, incident.proposal);
        expect([proposal.status, proposal.repair.option]).toEqual(["applied", option]);
        Object.assign(files, filesOf(proposal));
      }
      const field = incidents.find(({ table }) => table === "exposures").inspection;
      expect([field.rows.failing, field.downstream.find(({ urn }) => urn === bi("weekly")).certainty]).toEqual([
        1,
        "column",
      ]);
      expect(field.downstream.map(({ urn }) => urn)).toContain(MODEL);
      expect(files["sql/lamps_views.sql"]).toContain("t.id,\n  CAST(NULL AS REAL) AS watts\nFROM lamps");
      expect(files["sql/logs_guards.sql"]).toContain("updated_at");
      expect(gms.documents().length).toBe(7);

      const log = new StoredIncidents(workspace.store);
      for (const { runs } of records) runs.push([Date.now(), "ERROR"]);
      expect((await scan(workspace)).incidents.map(({ status }) => status)).toEqual(
        Array(7).fill("awaiting_validation"),
      );
      for (const { runs } of records) runs.push([Date.now(), "SUCCESS"]);
      await scan(workspace);
      expect((await log.ended(0, 10)).map(({ status }) => status)).toEqual(Array(7).fill("resolved"));
    });
  });

  describe("what cannot be trusted", () => {
    const hub = useDataHub({ http: true });
    const open = (gms = hub.gms.url) => observatoryOnDataHub(hub, { datahub: gms ? { gms } : {} });

    test("SQL in an assertion that names what the catalog lacks, or that breaks out, gives no repair", async () => {
      const workspace = await open();
      const filtered = (sql) => ({
        type: "FIELD",
        fieldAssertion: { filter: { sql }, ...values("id", { operator: "NOT_NULL" }) },
      });
      assert(hub.gms, "a", "domes", filtered("height > 1"), "FAILURE");
      assert(hub.gms, "b", "bands", filtered("1 = 1), FALSE); DROP TABLE bands; --"), "FAILURE");
      assert(
        hub.gms,
        "c",
        "observers",
        { type: "SQL", sqlAssertion: { statement: "SELECT COUNT(*) FROM payroll", ...is("EQUAL_TO", 0) } },
        "FAILURE",
      );
      expect((await scan(workspace)).incidents.map(({ problem, proposal }) => proposal ?? problem)).toEqual([
        "The catalog has no domes.height.",
        "The SQL in its definition is not one expression.",
        "The catalog has no payroll.",
      ]);
    });

    test("a GMS that is down or unknown is an outage, and no clean bill", async () => {
      await expect(scan(await open(null))).rejects.toThrow(/set datahub\.gms/);
      hub.gms.intercept = ({ body }) => (body?.query?.includes("MetamendAssertions") ? 500 : undefined);
      await expect(scan(await open())).rejects.toMatchObject({ code: "datahub_unavailable" });
    });
  });
});

test.each([
  [
    "DATASET",
    { fields: [{ path: "a" }], aggregation: "IDENTITY", ...is("IN", '["x", 1]') },
    { kind: "accepted_values", values: ["x", "1"] },
  ],
  ["DATASET", { fields: [{ path: "a" }], aggregation: "IDENTITY", operator: "NOT_NULL" }, { kind: "not_null" }],
  [
    "DATASET",
    { fields: [{ path: "a" }, { path: "b" }], aggregation: "UNIQUE_PROPOTION", ...is("EQUAL_TO", 1) },
    { kind: "custom" },
  ],
  [
    "DATASET",
    { fields: [{ path: "a" }], aggregation: "_NATIVE_", operator: "_NATIVE_", nativeType: "relationships" },
    { kind: "custom", logic: "relationships" },
  ],
  [
    "FIELD",
    values("a", {
      operator: "BETWEEN",
      excludeNulls: false,
      parameters: { minValue: { value: "1" }, maxValue: { value: "2" } },
    }),
    { kind: "range", min: { strict: false }, nullFails: true },
  ],
  ["FIELD", values("a", { transform: { type: "LENGTH" }, ...is("LESS_THAN", 5) }), { kind: "custom" }],
  ["FIELD", values("a", is("NOT_EQUAL_TO", 5)), { kind: "custom" }],
  ["FIELD", values("a", is("LESS_THAN", "1; DROP")), { kind: "custom" }],
  ["FIELD", metric("NULL_COUNT", is("EQUAL_TO", 0)), { kind: "not_null" }],
  ["FIELD", metric("NULL_COUNT", is("LESS_THAN", 9)), { kind: "custom" }],
  ["FIELD", metric("MAX", is("LESS_THAN", 9)), { kind: "range", max: { value: "9", strict: true } }],
  ["FIELD", metric("MAX", is("GREATER_THAN", 9)), { kind: "custom" }],
  ["VOLUME", { type: "ROW_COUNT_CHANGE", rowCountChange: is("LESS_THAN", 9) }, { kind: "custom" }],
  ["SQL", { type: "METRIC_CHANGE", statement: "SELECT 1", ...is("LESS_THAN", 9) }, { kind: "custom" }],
  ["FRESHNESS", { schedule: { type: "CRON" } }, { kind: "freshness", hours: null }],
  ["CUSTOM", { type: "dbt Freshness" }, { kind: "freshness", hours: null }],
])("%s %j", (type, definition, demand) => expect(readAssertion(type, definition).demand).toMatchObject(demand));
