import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { PAGE_ROWS, packedOf, RowCollector } from "../../src/core/rows/packed-rows.js";
import { codeColumns, compare } from "../../src/judge/compare.js";
import { explain } from "../../src/judge/difference.js";
import { runScript } from "../../src/warehouse/run-script.js";
import { makeFolder, removeFolder } from "../support/folders.js";
import { connect } from "../support/warehouse.js";

const VALUES = [
  ...[null, true, false, 0, -0, 0.1, Number.NaN, Number.NEGATIVE_INFINITY],
  ...[0n, -7n, 2n ** 53n - 1n, 2n ** 53n + 1n, -(2n ** 127n)],
  ...["", "1", "\0", "\uFEFFit's 😀 é", "2024-02-29"],
  ...["decimal", "blob", "nested"].map((type) => ({ type, text: "10" })),
];
const rowsOf = (length) => Array.from({ length }, (_, i) => [VALUES[i % VALUES.length], `key ${i}`, BigInt(i % 7)]);
function collected(rows) {
  const collector = new RowCollector();
  for (const row of rows) collector.add(row);
  return collector.finish();
}

test.each([0, PAGE_ROWS, PAGE_ROWS + 1, 2 * PAGE_ROWS])("%i collected rows read as the array does", (length) => {
  const plain = rowsOf(length);
  const rows = collected(plain);
  expect(packedOf(rows) !== undefined).toBe(length > PAGE_ROWS);
  const read = (all) => [
    [...all],
    all.slice(-3),
    all.at(-1),
    all[length],
    all.flat().length,
    all.map(([, key]) => key),
  ];
  expect(read(rows)).toEqual(read(plain));
});

test("packed rows are judged as plain ones are", () => {
  const expected = rowsOf(PAGE_ROWS + 50);
  const changed = expected.map((row, i) => (i % 100 === 5 ? row.with(2, 99n) : row));
  const actual = [...changed.slice(3), expected[10], [null, "new", 1n]].toReversed();
  const [plain, packed] = [(rows) => rows, collected].map((hold) => {
    const result = (rows) => ({ columns: ["a", "b", "c"], rows: hold(rows), truncated: false });
    const expectation = { result: result(expected), ordered: true };
    expect(compare(expectation, result(expected))).toBe("same");
    expect(compare(expectation, result(expected.toReversed()))).toBe("order");
    return explain(compare(expectation, result(actual)), codeColumns(expectation), result(actual));
  });
  expect(packed).toEqual(plain);
  expect(packed.difference).toMatchObject({ missing: 3, extra: 1, changed: 21, duplicates: 1 });
});

test("a long result that outgrows the memory limit is stopped, though no page of it is large", async () => {
  const dir = makeFolder();
  await runScript("duckdb", join(dir, "w.db"), "CREATE TABLE t (a INTEGER)");
  const warehouse = await connect(join(dir, "w.db"), { memoryMb: 256 });
  onTestFinished(() => warehouse.close().then(() => removeFolder(dir)));
  const result = await warehouse.query("SELECT repeat('x', 1000) FROM range(400000)", { rows: 400_000, seconds: 120 });
  expect([result.ok, result.kind]).toEqual([false, "memory"]);
});

test.each(["duckdb", "sqlite"])("long results come whole from %s, side by side and when cut", async (engine) => {
  const dir = makeFolder();
  await runScript(engine, join(dir, "w.db"), "CREATE TABLE t (a INTEGER)");
  const warehouse = await connect(join(dir, "w.db"), { processes: 2 });
  onTestFinished(() => warehouse.close().then(() => removeFolder(dir)));
  const digits = "WITH RECURSIVE d(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM d WHERE n < 69)";
  const ask = (word, rows) =>
    warehouse.query(`${digits} SELECT a.n * 70 + b.n, '${word}' FROM d a, d b ORDER BY 1`, { rows });
  const wanted = (word, length) => Array.from({ length }, (_, i) => [BigInt(i), word]);
  const [whole, cut] = await Promise.all([ask("é", 4900), ask("x", 4899)]);
  expect([whole.truncated, [...whole.rows]]).toEqual([false, wanted("é", 4900)]);
  expect([cut.truncated, [...cut.rows]]).toEqual([true, wanted("x", 4899)]);
});
