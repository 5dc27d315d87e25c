import { leftAsking } from "../../agent/ask-back.js";
import { isUnchecked, type Judged, type Summary, summarise } from "../../judge/verdict.js";
import { isUnanswered, type Result, wasAnswered } from "../attempt/attempt.js";
import { percentile, type Rate, type Tally, wilson } from "./statistics.js";

export interface RunStats {
  /**
   * Every question's share of passes, averaged. Repeats are not more questions, so `of` counts questions.
   * Null where none was judged.
   */
  readonly passRate: Rate | null;
  /** The same of the judged attempts alone. It rises when a failure escapes judgement, so no gate goes by it. */
  readonly judgedRate: Rate | null;
  /** pass^k: the questions that passed in all k repeats. */
  readonly passAll: (Rate & { readonly k: number }) | null;
  readonly flaky: number;
  readonly attempts: Summary;
  /** Questions whose query ran, with no expected answer to check it against. They count as unjudged. */
  readonly unchecked: number;
  /** Questions that were asked with no expected answer, whether their query ran or failed. */
  readonly noExpectedAnswer: number;
  /** Questions that got no answer, not even a decline. They are unjudged. */
  readonly unanswered: number;
  /** Of the errors in `summary`, `heldOut` and `attempts`, those that are no outage: the run was stopped before them. */
  readonly notAsked: Readonly<Record<"questions" | "heldOut" | "attempts", number>>;
  /** Questions whose every answer came from an earlier run. */
  readonly carried: number;
  /** Null unless the suite expects a decline somewhere. An agent that always declines shows in `answerable`. */
  readonly declined: Readonly<
    Record<"unanswerable" | "answerable", { readonly count: number; readonly of: number }>
  > | null;
  /** Unset unless a question is ambiguous or the agent asked back. `needless` is of the questions that are not ambiguous. */
  readonly askedBack?: Readonly<Record<"ambiguous" | "needless", { readonly count: number; readonly of: number }>>;
  /** For each answer, those with none included. Unset where no answer has any. */
  readonly steps?: { readonly mean: number; readonly max: number };
  /** Of the agent's answers, in milliseconds. */
  readonly latency: { readonly median: number; readonly p95: number; readonly max: number } | null;
}

export function tally(attempts: readonly Judged[]): Tally {
  const { pass, fail } = summarise(attempts);
  return { passed: pass, tries: pass + fail };
}

export function isMixed({ passed, tries }: Tally): boolean {
  return passed > 0 && passed < tries;
}

export function meanRate(tallies: readonly Tally[]): Rate | null {
  const judged = tallies.filter(({ tries }) => tries > 0);
  const passes = judged.reduce((sum, { passed, tries }) => sum + passed / tries, 0);
  return wilson(passes, judged.length);
}

export function isCarried({ attempts }: Result): boolean {
  return attempts.length > 0 && attempts.every(({ carriedFrom }) => carriedFrom !== null);
}

export function runStats(results: readonly Result[], k: number): RunStats {
  const tallies = results.map(({ attempts }) => tally(attempts));
  const judgedRate = meanRate(tallies);
  const passAll = judgedRate && wilson(tallies.filter(({ passed }) => passed === k).length, results.length);
  const attempts = results.flatMap((result) => result.attempts);
  const times = attempts.flatMap(({ agentMilliseconds }) => agentMilliseconds ?? []).sort((a, b) => a - b);
  const steps = attempts.flatMap((one) =>
    wasAnswered(one) && !isUnanswered(one) && !one.lacksSteps ? (one.steps?.length ?? 0) : [],
  );
  const mostSteps = steps.reduce((most, own) => Math.max(most, own), 0);
  const declines = (expected: boolean): { count: number; of: number } => {
    const own = results.filter(({ unanswerable }) => unanswerable === expected);
    const declined = own.filter((result) =>
      expected
        ? result.verdict === "pass"
        : result.verdict === "fail" && result.sql === null && leftAsking(result) === undefined,
    );
    return { count: declined.length, of: own.length };
  };
  const asks = (expected: boolean): { count: number; of: number } => {
    const own = results.filter(({ ambiguous = false }) => ambiguous === expected);
    // With repeats, a question counts for the agent only if every try does, and against it if any does.
    const asked = own.filter(({ attempts: tries }) =>
      expected
        ? tries.length > 0 && tries.every(({ askedBack }) => askedBack)
        : tries.some(({ askedBack }) => askedBack),
    );
    return { count: asked.length, of: own.length };
  };
  const hasAsking = results.some(({ ambiguous }) => ambiguous) || attempts.some(({ askedBack }) => askedBack);
  return {
    passRate: judgedRate && meanRate(tallies.map(({ passed }) => ({ passed, tries: k }))),
    judgedRate,
    passAll: passAll && { k, ...passAll },
    flaky: tallies.filter(isMixed).length,
    attempts: summarise(attempts),
    unchecked: results.filter(isUnchecked).length,
    noExpectedAnswer: results.filter(({ checked, notAsked }) => !checked && !notAsked).length,
    unanswered: results.filter(isUnanswered).length,
    notAsked: {
      questions: results.filter(({ notAsked }) => notAsked).length,
      heldOut: results.filter(({ notAsked, holdout }) => notAsked && holdout).length,
      attempts: attempts.filter(({ notAsked }) => notAsked).length,
    },
    carried: results.filter(isCarried).length,
    declined: results.some(({ unanswerable }) => unanswerable)
      ? { unanswerable: declines(true), answerable: declines(false) }
      : null,
    ...(hasAsking && { askedBack: { ambiguous: asks(true), needless: asks(false) } }),
    ...(mostSteps > 0 && { steps: { mean: steps.reduce((sum, own) => sum + own) / steps.length, max: mostSteps } }),
    latency:
      times.length > 0
        ? { median: percentile(times, 0.5), p95: percentile(times, 0.95), max: percentile(times, 1) }
        : null,
  };
}
