import { expect, test } from "vitest";
import { diagnose } from "../support/rule-cases.js";

const count = (where) => `SELECT COUNT(*) FROM exposures WHERE ${where}`;
const clear = { question: "How many exposures were clear?", sql: count("sky = 'Clear'") };

test("a diagnosis that runs out of time blames nobody", async () => {
  const settings = { limits: { diagnosisSeconds: 0.000001 } };
  expect(await diagnose({ ...clear, answer: count("sky = 'clear'"), settings })).toMatchObject({
    fault: "unknown",
    cause: "not-analysed",
    reason: expect.stringContaining("limits.diagnosisSeconds"),
  });
});

test("a long chain of conditions is still diagnosed", async () => {
  const others = Array.from({ length: 900 }, (_, i) => `span = ${10_000 + i}`);
  const { gaps } = await diagnose({ ...clear, answer: count(["sky = 'clear'", ...others].join(" OR ")) });
  expect(gaps[0]).toMatchObject({ rule: "undocumented-values", column: "sky", confirmed: true });
});

test("a query past the longest that is analysed is judged all the same", async () => {
  const answer = count(`sky = 'clear' /* ${"x".repeat(100_000)} */`);
  expect(await diagnose({ ...clear, answer })).toMatchObject({
    cause: "not-analysed",
    reason: expect.stringContaining("100,000"),
  });
});
