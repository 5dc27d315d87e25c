import { expect, test } from "vitest";
import { loadAnswerKey, mark } from "../../src/runs/expected/answer-key.js";
import { rows as rowsField } from "../../src/suites/fields.js";
import { newQuestion } from "../../src/suites/question.js";

export async function rowsOf(warehouse, sql) {
  const result = await warehouse.query(sql);
  expect(result.message, sql).toBeUndefined();
  return result.rows;
}

/** Whether the judge passes the query. `expected` is a query, or a suite's literal rows. */
export async function passes(warehouse, expected, sql, rules = {}) {
  const given = Array.isArray(expected) ? { rows: rowsField.parse(expected) } : { sql: [expected] };
  const key = await loadAnswerKey(newQuestion({ id: "q", question: "?", ...given, ...rules }), warehouse);
  const result = await warehouse.query(sql);
  expect([...key.problems, result.message], sql).toEqual([undefined]);
  return (await mark(key, result)).outcome === "right";
}

/**
 * Tests the judge on one engine. Every expression may read the one row of the table `one`.
 * - `families`: within each, the judge agrees with the engine's own `=` on every pair.
 * - `equal` and `unequal`: pairs on which `=` is an error, or is stricter than "the same value". A list is a suite's literal cell.
 */
export function judgesValues(open, { families, equal, unequal }) {
  const select = (cell) => (Array.isArray(cell) ? [cell] : `SELECT ${cell} FROM one`);
  const judged = (a, b) => passes(open(), select(a), select(b));

  test.each(Object.entries(families))("the judge agrees with the engine on %s", async (_, family) => {
    const pairs = family.flatMap((a) => family.map((b) => [a, b]));
    const [truths] = await rowsOf(open(), select(pairs.map(([a, b]) => `(${a}) = (${b})`).join(", ")));
    const wrong = [];
    for (const [i, [a, b]] of pairs.entries())
      if (a !== b && (await judged(a, b)) !== Boolean(truths[i])) wrong.push(`${a} = ${b} is ${Boolean(truths[i])}`);
    expect(wrong).toEqual([]);
    expect(truths.filter(Boolean).length, "some differ").toBeLessThan(pairs.length);
    expect(truths.filter(Boolean).length, "some are equal").toBeGreaterThan(family.length);
  });

  for (const [word, pairs, verdict] of [
    ["equals", equal, true],
    ["differs from", unequal, false],
  ]) {
    test.each(pairs)(`%s ${word} %s`, async (a, b) => {
      expect(await judged(a, b)).toBe(verdict);
      if (!Array.isArray(a)) expect(await judged(b, a)).toBe(verdict);
    });
  }
}
