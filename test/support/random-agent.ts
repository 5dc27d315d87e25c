import { NO_USAGE } from "../../src/core/usage.js";
import { refine } from "../../src/healing/refine.js";
import { Budget } from "../../src/healing/trial/budget.js";
import { newQuestion } from "../../src/suites/question.js";

const CHANGE = { kind: "description", table: "t", column: null, name: null, before: null, after: "A fact." };

/**
 * Runs the real trial many times, with a seeded agent that passes at one rate without the draft and at another with it.
 * A gap gets up to `drafts` drafts, all as good as each other. Gives how many were called effective, and the most tries that one took.
 */
export function randomTrials({ without, withIt, ...how }) {
  return trialsOf((random, hasDraft) => ({ verdict: random < (hasDraft ? withIt : without) ? "pass" : "fail" }), how);
}

/** The same for a gap behind a pass. The agent's steps are any of `spread` counts, and `saved` more without the draft. */
export function randomSavings({ spread, saved, ...how }) {
  const steps = (random, hasDraft) => new Array(Math.floor(random * spread) + (hasDraft ? 0 : saved));
  return trialsOf((...given) => ({ verdict: "pass", steps: steps(...given) }), { ...how, saves: true });
}

async function trialsOf(attempt, { trials = 1000, questions = 1, drafts = 1, seed = 20_261, saves = false }) {
  let state = seed;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const stage = (hasDraft) => ({
    attempt: async () => ({ attempt: { ...attempt(random(), hasDraft), usage: NO_USAGE } }),
  });
  const setup = {
    concurrency: 1,
    passing: [],
    withStage: (changes, work) => work(stage(changes.length > 0)),
  };
  const asked = Array.from({ length: questions }, (_, i) => newQuestion({ id: `q${i}`, question: "Why?" }));
  const outcome = { effective: 0, mostTries: 0 };
  for (let i = 0; i < trials; i++) {
    const budget = new Budget(1000);
    // Each draft is a proposal of its own, as after a rejection, so every one that loses is followed by another.
    for (let earlier = 0; earlier < drafts; earlier++) {
      const nothing = async () => undefined;
      const refining = { setup, budget, questions: asked, saves, earlier, companions: nothing, redraft: nothing };
      const { trial } = await refine({ changes: [CHANGE] }, refining);
      outcome.mostTries = Math.max(outcome.mostTries, trial.before.tries + trial.after.tries);
      if (trial.outcome !== "effective") continue;
      outcome.effective++;
      break;
    }
  }
  return outcome;
}
