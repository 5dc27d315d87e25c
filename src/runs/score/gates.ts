import { count, list, percent } from "../../core/prose.js";
import type { Run } from "../run.js";
import type { Comparison } from "./comparison.js";

export interface Gate {
  readonly name: "min-pass" | "baseline";
  readonly met: boolean;
  readonly reason: string;
}

/** A run with what it was held against. */
export interface GatedRun extends Run {
  readonly gates: readonly Gate[];
  readonly comparison: Comparison | null;
}

/** Why no gate can pass the run. What an outage hid may be the very questions that fail. */
function incomplete({ stats, repeat, results }: Run): string | undefined {
  const { pass, fail, unjudged } = stats.attempts;
  const missing = results.length * repeat - pass - fail - unjudged;
  return missing > 0
    ? `The run is not complete: ${count(missing, "attempt")} met an outage or ${missing === 1 ? "was" : "were"} not made.`
    : undefined;
}

/** `least` is a share, from 0 to 1, of all of the run's questions. */
export function minPassGate(run: Run, least: number): Gate {
  const { passRate } = run.stats;
  const gate = (met: boolean, reason: string): Gate => ({ name: "min-pass", met, reason: reason + notJudged(run) });
  const problem = incomplete(run);
  if (problem || !passRate) return gate(false, problem ?? "No question could be judged.");
  const met = passRate.rate >= least - 1e-9;
  // 89.96% is not "90%, under 90%".
  const digits = met ? 1 : ([1, 2, 3].find((n) => percent(passRate.rate, n) !== percent(least, n)) ?? 4);
  const rate = `The pass rate is ${percent(passRate.rate, digits)} of ${count(passRate.of, "question")}`;
  return gate(met, `${rate}, and ${percent(least, 4)} is needed.`);
}

function notJudged({ summary, stats: { unchecked, unanswered } }: Run): string {
  const kinds = [
    [unchecked, "with no expected answer"],
    [unanswered, "that got no answer"],
    [summary.unjudged - unchecked - unanswered, "that could not be judged"],
  ] as const;
  const parts = kinds.flatMap(([number, kind]) => (number > 0 ? `${count(number, "question")} ${kind}` : []));
  return parts.length > 0 ? ` No pass is counted for ${list(parts)}.` : "";
}

/** Not met if a question broke or lost its check. `allowNoise` lets as many break as chance explains. */
export function baselineGate(
  run: Run,
  { before, summary, difference, questions }: Comparison,
  allowNoise: boolean,
): Gate {
  const missing = summary.removed > 0 ? ` This run lacks ${summary.removed} of its questions.` : "";
  const gate = (met: boolean, reason: string): Gate => ({ name: "baseline", met, reason: reason + missing });
  const problem = incomplete(run);
  if (problem || !difference) return gate(false, problem ?? `No question was judged both here and in ${before.id}.`);
  const { unanswered } = run.stats;
  if (unanswered > 0) return gate(false, `${count(unanswered, "question")} got no answer.`);
  // Any of these may have broken.
  const lost = questions.filter(
    ({ before: was, after }) =>
      was?.passed && after?.verdict === "unjudged" && (was.verdict === "pass" || after.tries === 0),
  );
  if (lost[0])
    return gate(
      false,
      `${count(lost.length, "question")} that passed in ${before.id} can no longer be judged, such as ${lost[0].id}.`,
    );
  const fell = difference.significant && difference.points < 0;
  const broke = `${summary.broken === 0 ? "No question" : count(summary.broken, "question")} broke since ${before.id}`;
  if (fell)
    return gate(false, `${broke}, ${summary.broken === 0 ? "but" : "and"} the pass rate fell by more than noise.`);
  if (summary.broken > 0 && allowNoise)
    return gate(true, `${broke}, and the pass rate did not fall by more than noise.`);
  return gate(summary.broken === 0, `${broke}.`);
}
