import { NO_USAGE } from "../../src/core/usage.js";
import { Budget } from "../../src/healing/budget.js";
import { tryPairs } from "../../src/healing/trial.js";
import { newQuestion } from "../../src/suites/question.js";

const CHANGE = { kind: "description", table: "t", column: null, name: null, before: null, after: "A fact." };

/**
 * Runs the real trial many times, with a seeded agent that passes at one rate without the draft and at another with it.
 * Gives how many were called effective, and the most tries that one took.
 */
export async function randomTrials({ without, withIt, trials = 1000, questions = 1, seed = 20_261 }) {
  let state = seed;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const stage = (rate) => ({
    attempt: async () => ({ attempt: { verdict: random() < rate ? "pass" : "fail", usage: NO_USAGE } }),
  });
  const setup = { concurrency: 1, withStage: (changes, work) => work(stage(changes.length > 0 ? withIt : without)) };
  const asked = Array.from({ length: questions }, (_, i) => newQuestion({ id: `q${i}`, question: "Why?" }));
  const outcome = { effective: 0, mostTries: 0 };
  for (let i = 0; i < trials; i++) {
    const budget = new Budget(1000);
    const { trial } = await tryPairs({ changes: [CHANGE], questions: asked, together: [] }, setup, budget);
    outcome.effective += Number(trial.outcome === "effective");
    outcome.mostTries = Math.max(outcome.mostTries, budget.usage.calls);
  }
  return outcome;
}
