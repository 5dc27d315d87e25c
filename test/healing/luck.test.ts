import { describe, expect, test } from "vitest";
import { randomTrials } from "../support/random-agent.js";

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
