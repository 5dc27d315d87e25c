import fc from "fast-check";
import { expect, test } from "vitest";
import { compare } from "../../src/judge/compare.js";

const result = (rows, width = rows[0]?.length ?? 1) => ({
  columns: Array.from({ length: width }, (_, i) => `c${i}`),
  rows,
  truncated: false,
});
const judge = (expected, actual, options = {}) =>
  compare({ result: result(expected), ordered: false, ...options }, result(actual));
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

test("an extra column passes with a note, and a missing one fails", () => {
  expect(judge([["Ann"]], [[7n, "Ann"]])).toEqual({
    matches: true,
    notes: ["The result has 1 more column than expected."],
  });
  expect(judge([[7n, "Ann"]], [["Ann"]])).toMatchObject({ difference: "columns" });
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
  ).toMatchObject({ difference: "values" });
});

test("says when only duplicates differ", () => {
  expect(judge([["x"]], [["x"], ["x"]]).reason).toBe("Expected 1 row and got 2: only duplicates differ.");
});

test("says when values differ by a factor", () => {
  expect(judge([[25n]], [[0.25]]).reason).toBe("The values differ by a factor of 100 (too small).");
});

test("order counts only where asked for, and never within a tie", () => {
  const expected = [
    ["p", 5n],
    ["q", 2n],
    ["r", 2n],
  ];
  const [p, q, r] = expected;
  expect(judge(expected, [r, q, p]).matches).toBe(true);
  expect(judge(expected, [p, r, q], { ordered: true })).toMatchObject({ difference: "order" });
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
