import fc from "fast-check";
import { expect, test } from "vitest";
import { codeColumns, compare } from "../../src/judge/compare.js";
import { explain } from "../../src/judge/difference.js";

const result = (rows, width = rows[0]?.length ?? 1) => ({
  columns: Array.from({ length: width }, (_, i) => `c${i}`),
  rows,
  truncated: false,
});
function judge(expected, actual, options = {}) {
  const expectation = { result: result(expected), ordered: false, ...options };
  const outcome = compare(expectation, result(actual));
  if (outcome === "same") return { matches: true };
  const { difference, ...rest } = explain(outcome, codeColumns(expectation), result(actual));
  return { matches: false, ...difference, ...rest };
}
const decimal = (text) => ({ type: "decimal", text });

test.each([
  [0.6, 0.6000000000000001],
  [decimal("0.7500"), 0.75],
  [decimal("100.00"), 100n],
  [decimal("33.3333333333333333"), 100 / 3],
  [3n, 3],
  [0, -0],
  [0, 0.1 + 0.2 - 0.3],
  [true, 1n],
  [null, null],
  [Number.NaN, Number.NaN],
  ["2024-03-01", "2024-03-01 00:00:00"],
  ["2024-03-01T09:00+09", "2024-03-01 00:00:00.000Z"],
])("%o equals %o", (a, b) => {
  expect([judge([[a]], [[b]]).matches, judge([[b]], [[a]]).matches]).toEqual([true, true]);
});

test.each([
  [0.00001, 0.00004],
  ["3.0", "3"],
  ["3", 3n],
  ["a", "A"],
  [9007199254740993n, 9007199254740992n],
  [decimal("12345678901.23"), decimal("12345678901.24")],
  [0n, null],
  [Number.NaN, null],
  ["", null],
  [Number.POSITIVE_INFINITY, 1e308],
  ["2024-03-01 00:00:00.000001", "2024-03-01"],
])("%o differs from %o", (a, b) => {
  expect([judge([[a]], [[b]]).matches, judge([[b]], [[a]]).matches]).toEqual([false, false]);
});

test("an extra column passes unless strict, and a missing one fails", () => {
  expect(judge([["Ann"]], [[7n, "Ann"]]).matches).toBe(true);
  expect(judge([["Ann"]], [[7n, "Ann"]], { strict: true })).toMatchObject({ kind: "columns" });
  expect(judge([[7n, "Ann"]], [["Ann"]])).toMatchObject({ kind: "columns", columns: [null, 0] });
  expect(judge([[7n, 7n]], [[7n, 8n]]).matches).toBe(false);
});

test("rows are compared whole", () => {
  expect(
    judge(
      [
        ["a", 1n],
        ["b", 2n],
      ],
      [
        ["a", 2n],
        ["b", 1n],
      ],
    ),
  ).toMatchObject({ kind: "rows", changed: 2 });
});

test("says when only duplicates differ", () => {
  expect(judge([["x"]], [["x"], ["x"]]).reason).toBe("Expected 1 row and got 2: only duplicates differ.");
});

test("says when values differ by a factor", () => {
  expect(judge([[25n]], [[0.25]]).reason).toBe("The values differ by a factor of 100 (too small).");
});

const table2 = (text) => text.split(" ").map((row) => [row[0], BigInt(row.slice(1))]);

test("says which rows are missing, extra, changed and repeated, whatever the order of the columns", () => {
  const actual = table2("e5 b9 a1 a1 d4").map((row) => row.toReversed());
  expect(judge(table2("a1 b2 c3 d4"), actual)).toMatchObject({
    reason: "Expected 4 rows and got 5: 1 missing, 1 extra, 1 changed and 1 duplicate.",
    columns: [1, 0],
    examples: [
      { expected: 1, actual: 1 },
      { expected: 2, actual: null },
      { expected: null, actual: 0 },
      { expected: null, actual: 3 },
    ],
  });
});

test("any constant factor is named where several values show it", () => {
  expect(judge(table2("a1 b2"), table2("a3 b6")).reason).toBe("The values differ by a factor of 3 (too large).");
  expect(judge(table2("a1"), table2("a3")).factor).toBeNull();
});

test("whole numbers are exact even as floats, and floats that crowd together still match", () => {
  expect(judge([[1_700_000_000n]], [[1_700_000_001]]).matches).toBe(false);
  const crowd = [0.5, 0.5 + 4.99999e-10, 0.5 + 5.00001e-10].map((value) => [value]);
  expect(
    judge(
      crowd,
      crowd.map(([value]) => [value + 1e-14]),
    ).matches,
  ).toBe(true);
});

test.each([
  ["within it", "a100", "a101", true],
  ["past it", "a100", "a102", false],
  ["nearer to another row's value", "a1000 b1015", "a1009 b1024", true],
  ["only near another row's value", "a1000 b1015", "a1015 b1000", false],
  ["at the end of a chain of near values", "a1000 a1010 a1020", "a1020 a1020 a1020", false],
])("a tolerance of 1%%: %s", (_, expected, actual, matches) => {
  expect(judge(table2(expected), table2(actual), { tolerance: { relative: 0.01 } }).matches).toBe(matches);
});

test("a tolerance of 0 leaves floats no slack", () => {
  expect(judge([[0.6]], [[0.6000000000000001]], { tolerance: { absolute: 0 } }).matches).toBe(false);
});

test("order counts only where asked for, and never within a tie", () => {
  const expected = [
    ["p", 5n],
    ["q", 2n],
    ["r", 2n],
  ];
  const [p, q, r] = expected;
  expect(judge(expected, [r, q, p]).matches).toBe(true);
  expect(judge(expected, [p, r, q], { ordered: true })).toMatchObject({ kind: "order" });
  expect(judge(expected, [p, r, q], { ordered: true, ties: [0, 1, 1] }).matches).toBe(true);
  expect(judge(expected, [q, p, r], { ordered: true, ties: [0, 1, 1] }).matches).toBe(false);
});

test("a rounded column is compared at its precision", () => {
  expect([33.333333, 33.336].map((value) => judge([[33.33]], [[value]], { decimals: [2] }).matches)).toEqual([
    true,
    false,
  ]);
  expect(judge([[33.33]], [[33.333333]]).matches).toBe(false);
});

test("many columns, reversed or all alike, need no search through their orders", () => {
  const rows = [0, 1, 2].map((row) => Array.from({ length: 26 }, (_, i) => BigInt((i >> row) & 1)));
  expect(
    judge(
      rows,
      rows.map((row) => row.toReversed()),
    ).matches,
  ).toBe(true);
  const zeros = Array(26).fill(0n);
  expect(judge([[...zeros, 1n]], [[...zeros, 2n]]).matches).toBe(false);
});

const cell = fc.oneof(
  fc.constant(null),
  fc.bigInt(-3n, 3n),
  fc.constantFrom("a", "b", ""),
  fc.constantFrom(0.5, 1e-7, Number.NaN),
);
const table = fc
  .integer({ min: 1, max: 5 })
  .chain((width) => fc.array(fc.array(cell, { minLength: width, maxLength: width }), { minLength: 1 }));
const shuffled = (items) => fc.shuffledSubarray(items, { minLength: items.length });
const seeded = { seed: 7, numRuns: 300 };

test("shuffling rows and columns keeps a match", () => {
  const cases = table.chain((rows) => fc.tuple(fc.constant(rows), shuffled(rows), shuffled([...rows[0].keys()])));
  fc.assert(
    fc.property(
      cases,
      ([rows, moved, order]) =>
        judge(
          rows,
          moved.map((row) => order.map((i) => row[i])),
        ).matches,
    ),
    seeded,
  );
});

test("changing a cell or repeating a row breaks a match", () => {
  fc.assert(
    fc.property(table, fc.nat(), (rows, n) => {
      const i = n % rows.length;
      const changed = rows.with(i, rows[i].with(n % rows[i].length, "other"));
      return !judge(rows, changed).matches && !judge(rows, [...rows, rows[i]]).matches;
    }),
    seeded,
  );
});

test("numbers that each move within the tolerance match in any order, and one far outside does not", () => {
  const moved = fc.tuple(fc.integer({ min: 950, max: 1050 }), fc.integer({ min: -9, max: 9 }));
  fc.assert(
    fc.property(fc.array(fc.tuple(moved, moved), { minLength: 1 }), (pairs) => {
      const expected = pairs.map((row) => row.map(([value]) => value));
      const actual = pairs.map((row) => row.map(([value, step]) => value + step).toReversed()).toReversed();
      const options = { tolerance: { relative: 0.01 } };
      return judge(expected, actual, options).matches && !judge(expected, actual.with(0, [1, 1000]), options).matches;
    }),
    seeded,
  );
});

test("the verdict is that of trying every choice of columns", () => {
  const rows = fc.array(fc.array(fc.bigInt(0n, 1n), { minLength: 3, maxLength: 3 }), { minLength: 3, maxLength: 3 });
  const bag = (all, order) =>
    all
      .map((row) => order.map((i) => row[i]).join())
      .sort()
      .join(" ");
  const choices = [0, 1, 2].flatMap((a) => [0, 1, 2].filter((b) => b !== a).map((b) => [a, b]));
  fc.assert(
    fc.property(rows, rows, (wide, actual) => {
      const expected = wide.map((row) => row.slice(0, 2));
      return judge(expected, actual).matches === choices.some((order) => bag(actual, order) === bag(expected, [0, 1]));
    }),
    seeded,
  );
});

test("an explanation accounts for the difference in rows", () => {
  const rows = fc.array(fc.tuple(fc.constantFrom("a", "b", "c"), cell), { minLength: 1 });
  fc.assert(
    fc.property(rows, rows, (expected, actual) => {
      const { matches, missing, extra, duplicates } = judge(expected, actual);
      return matches || expected.length - missing + extra + duplicates === actual.length;
    }),
    seeded,
  );
});
