import { count, percent } from "../core/prose.js";
import type { Comparison } from "./comparison.js";
import type { Run } from "./run.js";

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

/** `least` is a share, from 0 to 1. */
export function minPassGate(run: Run, least: number): Gate {
  const { passRate, unchecked } = run.stats;
  const problem = incomplete(run);
  if (problem || !passRate) return { name: "min-pass", met: false, reason: problem ?? "No question could be judged." };
  const { unjudged } = run.summary;
  if (unjudged > passRate.of) {
    const reason = `Only ${passRate.of} of ${count(run.results.length, "question")} could be judged. Mend the suite first.`;
    return { name: "min-pass", met: false, reason };
  }
  const met = passRate.rate >= least - 1e-9;
  // 89.96% is not "90%, under 90%".
  const digits = met ? 1 : ([1, 2, 3].find((n) => percent(passRate.rate, n) !== percent(least, n)) ?? 4);
  const rate = `The pass rate is ${percent(passRate.rate, digits)} of ${count(passRate.of, "question")}`;
  const caveat =
    (unjudged > 0 ? ` ${unjudged} more could not be judged.` : "") +
    (unchecked > 0 ? ` ${unchecked} of the passes had no expected answer.` : "");
  return { name: "min-pass", met, reason: `${rate}, and ${percent(least, 4)} is needed.${caveat}` };
}

/** Not met if a question broke. With `allowNoise`, only if the pass rate fell by more than chance explains. */
export function baselineGate(
  run: Run,
  { before, summary, difference, questions }: Comparison,
  allowNoise: boolean,
): Gate {
  const missing = summary.removed > 0 ? ` This run lacks ${summary.removed} of its questions.` : "";
  const gate = (met: boolean, reason: string): Gate => ({ name: "baseline", met, reason: reason + missing });
  const problem = incomplete(run);
  if (problem || !difference) return gate(false, problem ?? `No question was judged both here and in ${before.id}.`);
  // A renamed table fails the expected queries too. A tie or live data says nothing of a change.
  const unsound = new Set(
    run.results.flatMap(({ id, verdict, diagnosis }) =>
      verdict === "unjudged" && (diagnosis?.cause ?? "expected-fails") === "expected-fails" ? id : [],
    ),
  );
  const lost = questions.filter(({ id, before: was, after }) => was?.verdict === "pass" && after && unsound.has(id));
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
