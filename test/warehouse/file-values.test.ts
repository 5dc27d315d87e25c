import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { runScript } from "../../src/warehouse/run-script.js";
import { judgesValues, passes, rowsOf } from "../support/equal-values.js";
import { makeFolder, removeFolder } from "../support/folders.js";
import { connect } from "../support/warehouse.js";

function opened(engine) {
  let dir, warehouse;
  beforeAll(async () => {
    dir = makeFolder();
    const script = "CREATE TABLE one (town TEXT COLLATE NOCASE, plain TEXT); INSERT INTO one VALUES ('Malmö', 'Malmö')";
    await runScript(engine, join(dir, "w.db"), script);
    warehouse = await connect(join(dir, "w.db"), { cacheDir: dir });
  });
  afterAll(async () => {
    await warehouse?.close();
    removeFolder(dir);
  });
  return () => warehouse;
}

const as = (type, ...texts) => texts.map((text) => `'${text}'::${type}`);

describe("DuckDB", () => {
  const warehouse = opened("duckdb");
  judgesValues(warehouse, {
    families: {
      collations: ["town", "plain", "'MALMÖ'", "'Malmo'"],
      intervals: as("interval", "1 month", "30 days", "720 hours", "-30 days", "30 days 1 microsecond"),
      instants: [
        ...["date", "timestamp_s", "timestamp_ms", "timestamptz"].map((type) => `'2024-03-01'::${type}`),
        "'2024-03-01 00:00:00.001'::timestamp",
      ],
      nanoseconds: [
        ...as("timestamp_ns", "2024-03-01 00:00:00.000001", "2024-03-01 00:00:00.000001001"),
        "'2024-03-01 00:00:00.000001'::timestamp",
      ],
      "far dates": [
        ...as("date", "infinity", "-infinity", "0044-03-15 (BC)"),
        ...as("timestamp", "infinity", "-infinity", "0044-03-15 (BC)"),
      ],
      "huge numbers": ["hugeint", "bignum"].flatMap((type) => as(type, `1${"0".repeat(30)}`, `1${"0".repeat(29)}1`)),
      floats: [...as("double", "nan", "-0", "inf"), ...as("float", "nan", "0", "0.1"), "0.1::float::double"],
      lists: ["[1, NULL]", "[1.0, NULL]", "[1::double, NULL]", "[NULL, 1]", "[1]"],
      structs: ["{a: 1.0, b: interval 1 day}", "{b: interval 24 hour, a: 1}", "{a: 1, b: interval 25 hour}"],
      tuples: ["(1.0, interval 1 day)", "(1, interval 24 hour)", "(2, interval 1 day)"],
    },
    equal: [
      ["MAP {'a': 1, 'b': 2}", "MAP {'b': 2.0, 'a': 1}"],
      ['\'{"b": 1.0, "a": ["x"]}\'::json', "{a: ['x'], b: 1}"],
      ['[\'{"b": 1, "a": 2}\'::json]', "[json_object('a', 2, 'b', 1)]"],
      ["[1, 2]::int[2]", "[1, 2]"],
      ["[0.1::float]", "[0.1]"],
      ["[0.1::double + 0.2]", "[0.3::double]"],
      ["[date '2024-03-01']", "[timestamp '2024-03-01']"],
      ["union_value(n := 1)", "1"],
      ["{a: [1.0]}::variant", "{a: [1]}"],
      ["'a'::variant", "'a'::enum('a')"],
      ["'infinity'::timestamp_s", "'infinity'::date"],
      ["'01:30:00+01'::timetz", "'00:30:00'::time_ns"],
      [["A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11"], "'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'::uuid"],
      [["90 minutes"], "interval '1.5 hours'"],
      [['{"b": [2], "a": 1}'], "{a: 1, b: [2]}"],
      [[{ b: [2n, null], a: "1 day" }], "{a: interval 24 hour, b: [2, NULL]}"],
      [["-Infinity"], "'-inf'::double"],
    ],
    unequal: [
      ["['1']", "[1]"],
      ["['a\", \"b']", "['a', 'b']"],
      ["{a: 1}", "{b: 1}"],
      ["'0101'::bit", "'101'::bit"],
      ["'a'::blob", "'61'"],
      ["1.000000000000000001::decimal(38, 18)", "1.000000000000000002::decimal(38, 18)"],
    ],
  });

  test("whatever holds fields is nested, with their names", async () => {
    const [row] = await rowsOf(
      warehouse(),
      "SELECT {k: 1}, MAP {'k': 1}, '{\"k\": 1}'::json, {k: 1}::variant, union_value(u := {k: 1})",
    );
    expect(row).toEqual(Array(5).fill({ type: "nested", text: '{"k": 1}' }));
  });

  test("a tolerance holds for the numbers of documents too", async () => {
    const near = (value) =>
      passes(warehouse(), "SELECT unnest(['1', '1.9', '2.8'])::json", `SELECT unnest([${value}, 1.9, 2.8])`, {
        tolerance: { absolute: 0.5 },
      });
    expect([await near(1.4), await near(2.8)]).toEqual([true, false]);
  });
});

describe("SQLite", () => {
  const warehouse = opened("sqlite");
  judgesValues(warehouse, {
    families: {
      collations: ["town", "'MALMö'", "'MALMÖ'", "'Malmö '"],
      "storage classes": ["1", "1.0", "'1'", "x'31'", "0", "-0.0", "9e999"],
    },
    equal: [
      ["json_object('a', 1, 'b', 2.0)", '\'{ "b": 2, "a": 1 }\''],
      ["datetime('2024-03-01')", "date('2024-03-01')"],
      [["[1, 2]"], "json_array(1, 2)"],
    ],
    unequal: [
      ["'[draft]'", "'[draft ]'"],
      ["json_array(1, 2)", "json_array(2, 1)"],
    ],
  });

  test("a document too deep to read is compared as it is written", async () => {
    const deep = (inner) => `SELECT printf('%.*c', 50000, '[') || '${inner}' || printf('%.*c', 50000, ']')`;
    expect([await passes(warehouse(), deep(1), deep(1)), await passes(warehouse(), deep(1), deep(2))]).toEqual([
      true,
      false,
    ]);
  });
});
