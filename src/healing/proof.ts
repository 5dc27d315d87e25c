import type { Proof } from "../proposals/proposal.js";
import type { Examiner } from "../runs/examiner.js";
import type { Provenance } from "../runs/run.js";
import type { RunLog } from "../runs/run-log.js";
import type { Question } from "../suites/question.js";

/**
 * Reruns the original questions. The examiner must be new, so that it reads the live catalog.
 * Throws an outage, which proves nothing either way.
 */
export async function runProof(
  questions: readonly Question[],
  examiner: Examiner,
  log: RunLog,
  provenance: Provenance,
): Promise<Proof | { readonly note: string }> {
  const results: Proof["results"][number][] = [];
  let checked = true;
  for (const item of questions) {
    const examined = await examiner.attempt(item);
    if (examined.outage) throw examined.outage;
    await log.saveContext(examined);
    const { verdict, reason, sql, diagnosis, context } = examined.attempt;
    checked &&= examined.attempt.checked;
    const { id, question } = item;
    results.push({
      id,
      question,
      verdict,
      reason,
      sql,
      diagnosis: diagnosis?.reason ?? null,
      context: context?.id ?? null,
    });
  }
  const failing = results.some(({ verdict }) => verdict === "fail");
  if (!failing && !results.some(({ verdict }) => verdict === "pass")) {
    return { note: `The rerun could not be judged. ${results[0]?.reason ?? ""}` };
  }
  return {
    outcome: failing ? "STILL_FAILING" : "PASSED",
    checked,
    ...provenance,
    at: new Date().toISOString(),
    results,
  };
}
