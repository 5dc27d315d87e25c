import { NO_USAGE } from "../../src/core/usage.js";
import { refine } from "../../src/healing/refine.js";
import { Budget } from "../../src/healing/trial/budget.js";
import { SharedPass } from "../../src/healing/trial/shared-pass.js";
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

function seeded(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

const GAPS = ["helps", "harms", "idle1", "idle2", "idle3"];

/**
 * Runs the real trials of five gaps as one batch, many times, or with `shares` off each alone. One gap's draft makes every
 * gap's question pass. The others are useless, leave theirs at `rate`, and get up to `drafts` drafts. Six questions on another table
 * pass at `passing`, but the first of them at `harmed` wherever the second gap's draft is in place.
 */
export async function randomBatches({ rate, passing, harmed = passing, shares = true, drafts = 1, batches = 1000 }) {
  const random = seeded(20_261);
  const rateOf = ({ id }, has) => {
    if (GAPS.includes(id)) return has("helps") ? 1 : id === "helps" ? 0 : rate;
    return id === "q0" && has("harms") ? harmed : passing;
  };
  const stage = (changes) => ({
    contextFor: () => changes.map(({ table }) => table).join("\n") + (changes.length > 0 ? "\nEnd" : "End"),
    async attempt(question) {
      const isRight = random() < rateOf(question, (table) => changes.some((change) => change.table === table));
      return { attempt: { verdict: isRight ? "pass" : "fail", usage: NO_USAGE } };
    },
  });
  const ask = (id) => newQuestion({ id, question: "Why?" });
  const setup = {
    concurrency: 1,
    passing: Array.from({ length: 6 }, (_, i) => ({ question: ask(`q${i}`), sql: "SELECT 1 FROM elsewhere" })),
    withStage: (changes, work) => work(stage(changes)),
  };
  const all = GAPS.map((table) => ({ subject: { table }, changes: [{ ...CHANGE, table }] }));
  const outcome = { uselessGaps: 0, effective: 0, harmsFound: 0, othersBlamed: 0, calls: 0 };
  const nothing = async () => undefined;
  for (let i = 0; i < batches; i++) {
    const [budget, pass] = [new Budget(10_000), new SharedPass(all, setup)];
    for (const { subject, changes } of all) {
      const isUseless = subject.table.startsWith("idle");
      const refining = { setup, budget, questions: [ask(subject.table)], companions: nothing, redraft: nothing };
      const play = async (earlier) =>
        (await refine({ changes }, { ...refining, earlier, ...(shares && { shared: async () => pass }) })).trial;
      let trial = await play(0);
      outcome[subject.table === "harms" ? "harmsFound" : "othersBlamed"] += Number(trial.outcome === "harmful");
      if (!isUseless) continue;
      for (let earlier = 1; earlier < drafts && trial.outcome !== "effective"; earlier++) trial = await play(earlier);
      outcome.uselessGaps++;
      outcome.effective += Number(trial.outcome === "effective");
    }
    outcome.calls += budget.usage.calls;
  }
  return outcome;
}

async function trialsOf(attempt, { trials = 1000, questions = 1, drafts = 1, seed = 20_261, saves = false }) {
  const random = seeded(seed);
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
