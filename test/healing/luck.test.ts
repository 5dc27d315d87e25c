import { describe, expect, test } from "vitest";
import { randomBatches, randomTrials } from "../support/random-agent.js";

describe.each([1, 5])("a gap with %i questions", (questions) => {
  test.each([0.1, 0.3, 0.5, 0.7])("at most 5% of useless drafts are effective at a pass rate of %f", async (rate) => {
    expect((await randomTrials({ without: rate, withIt: rate, questions })).effective).toBeLessThanOrEqual(50);
  });

  test("that holds for a gap's ten drafts together", async () => {
    expect((await randomTrials({ without: 0.5, withIt: 0.5, questions, drafts: 10 })).effective).toBeLessThanOrEqual(
      50,
    );
  });

  test("at least 90% of fixes from 10% to 90% are effective", async () => {
    expect((await randomTrials({ without: 0.1, withIt: 0.9, questions })).effective).toBeGreaterThanOrEqual(900);
  });

  test.each([
    [0, 1, 1],
    [0, 0, 0],
    [1, 1, 0],
  ])("a steady agent, from %i to %i, takes 8 tries", async (without, withIt, effective) => {
    expect(await randomTrials({ without, withIt, questions, trials: 1 })).toEqual({ effective, mostTries: 8 });
  });
});

test("in a batch, no draft is credited with another's help or blamed for its harm", async () => {
  const outcome = await randomBatches({ rate: 0, passing: 1, harmed: 0, batches: 1 });
  expect(outcome).toMatchObject({ effective: 0, harmsFound: 1, othersBlamed: 0 });
});

test("a batch finds at least 80% of harms that take a question from 90% to 10%", async () => {
  const outcome = await randomBatches({ rate: 0.5, passing: 0.9, harmed: 0.1, batches: 300 });
  expect(outcome.harmsFound).toBeGreaterThanOrEqual(240);
  expect(outcome.effective).toBeLessThanOrEqual(0.05 * outcome.uselessGaps);
});
