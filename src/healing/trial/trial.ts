import type { Change } from "../../catalog/facts.js";
import { NO_OTHERS, type Others, type Tally, type Trial } from "../../proposals/outcomes.js";
import { seal } from "../../proposals/proposal.js";
import type { Attempt } from "../../runs/attempt/attempt.js";
import type { Question } from "../../suites/question.js";
import { stack } from "../patcher/changes.js";
import type { Budget } from "./budget.js";
import { barAfter, type Pair, runPairs } from "./pairs.js";
import { affectedBy, bearsOn, breaks, type Exposure, findBroken } from "./regressions.js";
import { type BeforeAndAfter, barForSteps, fewerSteps, savingOf, verdictsOf } from "./saving.js";
import type { GapDraft, SharedPass } from "./shared-pass.js";
import { passed, type Stage, type Staging, Tries } from "./tries.js";

const NONE: Tally = { passed: 0, tries: 0 };

export interface TrialSetup extends Exposure, Staging {
  readonly concurrency: number;
  readonly agent: string;
  readonly model: string | null;
}

export interface TrialPlan {
  readonly changes: readonly Change[];
  /** The likeliest to be healed first. */
  readonly questions: readonly Question[];
  /** Other drafts, in place on both sides. */
  readonly together: readonly GapDraft[];
  /** The contests that its gap's drafts have lost so far. */
  readonly lost: number;
  /** Its questions pass already, so the contest is about steps. */
  readonly saves?: boolean | undefined;
  /** The tries at passing questions that it may share with other gaps' drafts. Asked for only where it could use one. */
  readonly shared?: (() => Promise<SharedPass>) | undefined;
}

export interface Tried {
  readonly plan: TrialPlan;
  readonly trial: Trial;
  /** The questions that the pairs did not reach. */
  readonly unpaired: readonly Question[];
  /** The last try that failed with the draft in place. */
  readonly miss: { readonly question: string; readonly sql: string | null } | undefined;
}

/** Whether the draft helps: pairs of fresh tries, without it and with it. */
export function tryPairs(plan: TrialPlan, setup: TrialSetup, budget: Budget): Promise<Tried> {
  return onStages(plan, setup, async (stages) => {
    const tries = new Tries(budget, setup.concurrency);
    const paired = new Set<Question>();
    let miss: Tried["miss"];
    let checked = true;
    let place = 0;
    const judged: BeforeAndAfter[] = [];
    const contest = await runPairs(
      async () => {
        const question = plan.questions[place % plan.questions.length];
        const [before, after] = (question && (await tries.on(stages, question))) ?? [];
        if (!question || !before || !after) return undefined;
        paired.add(question);
        checked &&= after.checked;
        if (passed(after) === false) miss = { question: question.question, sql: after.sql };
        const pair = (plan.saves ? fewerSteps : rightOrNot)([before, after]);
        if (!pair.includes(null)) judged.push([before, after]);
        // Staying with a question that gains, and leaving one that does not, gives a useless draft no better odds.
        if (!pair[1] || pair[0] !== false) place++;
        return pair;
      },
      (plan.saves ? barForSteps : barAfter)(plan.lost),
    );
    const { first: before, second: after, won } = contest;
    const complete = contest.complete || plan.questions.length === 0;
    const saving = plan.saves ? savingOf(judged) : undefined;
    const leads = saving ? saving.after.steps < saving.before.steps : after.passed > before.passed;
    const undecided = !complete || after.tries === 0 || leads;
    const trial: Trial = {
      outcome: won ? "effective" : undecided ? "inconclusive" : "ineffective",
      ...(saving ? { ...verdictsOf(judged), saving } : { before, after }),
      otherBlocked: NONE,
      paraphrases: NONE,
      others: NO_OTHERS,
      together: plan.together.map(({ subject }) => subject),
      ...(plan.together.length > 0 && { restsOn: plan.together.map(({ changes }) => seal(changes)) }),
      checked,
      complete,
      draft: 1,
      drafts: 1,
      agent: setup.agent,
      model: setup.model,
      at: new Date().toISOString(),
    };
    return { plan, trial, miss, unpaired: plan.questions.filter((question) => !paired.has(question)) };
  });
}

/** A draft gains nothing by taking a pass out of judgement. */
function rightOrNot([before, after]: BeforeAndAfter): Pair {
  return [passed(before), passed(before) && after.verdict === "unjudged" ? false : passed(after)];
}

/** What else it does: to the questions that passed, to the paraphrases and to the gap's other questions. */
export function tryRest(tried: Tried, setup: TrialSetup, budget: Budget): Promise<Tried> {
  const { plan, trial } = tried;
  return onStages(plan, setup, async ([without, withIt]) => {
    const tries = new Tries(budget, setup.concurrency);
    // Its own questions are among those that it can break, once they have done worse with it, or if they passed.
    const own = trial.after.passed < trial.before.passed ? plan.questions : plan.saves ? tried.unpaired : [];
    const { others, complete: covered } = await tryOthers(plan, own, setup, [without, withIt], tries);
    const helps = !plan.saves && trial.after.passed > trial.before.passed;
    const reworded = plan.questions.flatMap((item) => item.paraphrases.map((question) => ({ ...item, question })));
    const [wanted, blocked] = helps ? [reworded, tried.unpaired] : [[], []];
    const [paraphrases, otherBlocked] = [await tries.each(withIt, wanted), await tries.each(withIt, blocked)];
    const whole = covered && paraphrases.length + otherBlocked.length === wanted.length + blocked.length;
    return {
      ...tried,
      trial: {
        ...trial,
        outcome: others.broken.length > 0 ? "harmful" : trial.outcome,
        others,
        paraphrases: tally(paraphrases),
        otherBlocked: tally(otherBlocked),
        complete: trial.complete && whole,
      },
    };
  });
}

/** Those that it bears on come first, with it alone. A shared try that fails blames nobody: the draft is then tried alone too. */
async function tryOthers(
  { changes, questions, together, shared }: TrialPlan,
  own: readonly Question[],
  setup: TrialSetup,
  stages: readonly [Stage, Stage],
  tries: Tries,
): Promise<{ others: Others; complete: boolean }> {
  const alone = (asked: readonly Question[], suspects?: readonly Question[]): ReturnType<typeof findBroken> =>
    findBroken(tries, stages[1], asked, (question) => breaks(tries, stages, question), suspects);
  const rest = affectedBy(changes, stages, setup).filter(({ id }) => !questions.some((other) => other.id === id));
  const near = new Set(setup.passing.flatMap((one) => (bearsOn(changes, one) ? one.question : [])));
  const far = rest.filter((question) => !near.has(question));
  if (!shared || together.length > 0 || far.length === 0) return alone([...own, ...rest]);

  const first = await alone([...own, ...rest.filter((question) => near.has(question))]);
  const { passed, failed, beside } = await (await shared()).cover(changes, stages, far, tries);
  const seen = new Set([...passed, ...failed]);
  const last = await alone([...failed, ...far.filter((question) => !seen.has(question))], failed);
  const others = {
    affected: own.length + rest.length,
    tried: first.others.tried + passed.length + last.others.tried,
    broken: [...first.others.broken, ...last.others.broken],
    ...(passed.length > 0 && { shared: { tried: passed.length, beside } }),
  };
  return { others, complete: first.complete && last.complete };
}

function onStages<T>(
  { changes, together }: TrialPlan,
  setup: TrialSetup,
  work: (stages: readonly [Stage, Stage]) => Promise<T>,
): Promise<T> {
  const beside = stack(together.flatMap((draft) => draft.changes));
  return setup.withStage(beside, (without) =>
    setup.withStage(stack([...beside, ...changes]), (withIt) => work([without, withIt])),
  );
}

function tally(attempts: readonly Attempt[]): Tally {
  return { passed: attempts.filter(passed).length, tries: attempts.length };
}
