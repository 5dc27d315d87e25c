import type { Change } from "../../catalog/facts.js";
import type { Others, Proof, ProofResult } from "../../proposals/outcomes.js";
import type { Attempt } from "../../runs/attempt/attempt.js";
import type { Examined, SuiteEvidence } from "../../runs/attempt/examiner.js";
import type { Provenance } from "../../runs/run.js";
import type { Question } from "../../suites/question.js";
import type { Budget } from "./budget.js";
import { LEAD } from "./pairs.js";
import { affectedBy, breaks, type Exposure, findBroken } from "./regressions.js";
import { type BeforeAndAfter, savingOf, stepsIn } from "./saving.js";
import { passed, type Stage, Tries } from "./tries.js";

const MAX_TRIES = 3;

export interface ProofPlan extends Exposure {
  readonly questions: readonly Question[];
  readonly evidence: SuiteEvidence;
  readonly changes: readonly Change[];
  /** A trial found it effective. */
  readonly supported: boolean;
  /** Set where its questions passed already: what each took then, by its id. */
  readonly earlier?: ReadonlyMap<string, Attempt> | undefined;
  /** Read afresh after the write. */
  readonly live: Stage;
  /** The same with the changes taken out. */
  readonly without: Stage;
  /** Set where the agent cannot be asked without them, as when it reads the live catalog: the ids that a run saw pass so. */
  readonly passedWithout?: ReadonlySet<string> | undefined;
  readonly provenance: Provenance;
  readonly concurrency: number;
  readonly saveContext: (examined: Examined) => Promise<void>;
}

/** Reruns the original questions, and those that it could have broken. Throws an outage, which proves nothing either way. */
export async function runProof(plan: ProofPlan, budget: Budget): Promise<Proof | { readonly note: string }> {
  const results: ProofResult[] = [];
  const compared: BeforeAndAfter[] = [];
  for (const question of plan.questions) {
    const tried: Attempt[] = [];
    const result = await rerun(question, plan, budget, tried);
    results.push(result);
    // The costliest right try stands for all, so that no lucky one is called a saving.
    const [after] = tried.filter(passed).sort((a, b) => stepsIn(b) - stepsIn(a));
    const before = plan.earlier?.get(question.id);
    if (before && after && result.verdict === "pass") compared.push([before, after]);
  }
  const failing = results.some(({ verdict }) => verdict === "fail");
  if (!failing && !results.some(({ verdict }) => verdict === "pass")) {
    return { note: `The rerun could not be judged. ${results[0]?.reason ?? ""}` };
  }
  const others = await tryOthers(plan, new Tries(budget, plan.concurrency));
  return {
    outcome: failing ? "STILL_FAILING" : "PASSED",
    checked: results.every(({ checked, verdict }) => checked && verdict !== "unjudged"),
    ...plan.provenance,
    at: new Date().toISOString(),
    results,
    ...(plan.earlier && { saving: savingOf(compared) }),
    others,
    usage: budget.usage,
  };
}

/** A question that passed once may fail today for another reason, such as a revert. It is broken only if it passes without. */
async function tryOthers(plan: ProofPlan, tries: Tries): Promise<Others> {
  const { live, without, passedWithout } = plan;
  const keepsFailing = async (question: Question): Promise<boolean | undefined> => {
    for (let failures = 1; failures < LEAD; failures++) {
      const [attempt] = await tries.each(live, [question]);
      if (!attempt || passed(attempt) !== false) return attempt && false;
    }
    return true;
  };
  const affected = affectedBy(plan.changes, [without, live], plan);
  const { others } = await findBroken(tries, live, affected, (question) =>
    passedWithout ? keepsFailing(question) : breaks(tries, [without, live], question),
  );
  const unexplained = others.broken.filter(({ id }) => passedWithout?.has(id) === false);
  const broken = others.broken.filter((one) => !unexplained.includes(one));
  return { ...others, broken, ...(unexplained.length > 0 && { unexplained }) };
}

/**
 * After an effective trial, luck is already ruled out, and more passes than failures will do.
 * Without one, the question must pass every try.
 */
async function rerun(item: Question, plan: ProofPlan, budget: Budget, tried: Attempt[]): Promise<ProofResult> {
  const tally = { passed: 0, tries: 0 };
  for (;;) {
    const examined = await plan.live.attempt(item, { evidence: plan.evidence });
    // The original questions are rerun whatever the budget.
    budget.spend(examined.attempt.usage);
    if (examined.outage) throw examined.outage;
    const { verdict, reason, sql, diagnosis, context, checked } = examined.attempt;
    tried.push(examined.attempt);
    tally.tries++;
    tally.passed += Number(verdict === "pass");
    const failures = tally.tries - tally.passed;
    const decided = plan.supported
      ? tally.passed > failures || failures > MAX_TRIES / 2
      : failures > 0 || tally.tries === MAX_TRIES;
    if (!decided && verdict !== "unjudged") continue;
    await plan.saveContext(examined);
    const found = { diagnosis: diagnosis?.reason ?? null, context: context?.id ?? null };
    return { id: item.id, question: item.question, verdict, checked, ...tally, reason, sql, ...found };
  }
}
