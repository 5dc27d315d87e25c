import { expect, test } from "vitest";
import { healRun } from "../../src/app/healing/heal-run.js";
import { gapName } from "../../src/core/subject.js";
import { observatory, runQuestions } from "./observatory.js";

/**
 * A case has a question, the agent's `answer`, the expected `sql`, what else the agent `says`, the suite's `others`,
 * and any set-up that `observatory` takes. The others are answered rightly.
 */
async function examine({ question, answer, sql, rows, says, others = [], ...setup }) {
  const workspace = await observatory(setup);
  const rest = others.map((other) => ({ ...other, answer: other.sql }));
  const { results } = await runQuestions(workspace, [{ question, sql, rows, answer, says }, ...rest]);
  expect(results[0].verdict, results[0].reason).toBe("fail");
  return { workspace, diagnosis: results[0].diagnosis };
}

export const diagnose = async (given) => (await examine(given)).diagnosis;

/** `draft` is the text that healing with no model then proposes, and `asks` its question for the owner. */
export function fires(rule, cases) {
  test.each(Object.entries(cases))(
    "fires: %s",
    async (_, { target, confirmed = true, finding, evidence, draft, asks, ...given }) => {
      const { workspace, diagnosis } = await examine(given);
      const gaps = diagnosis.gaps.filter((gap) => gap.rule === rule);
      expect(gaps.map(gapName), JSON.stringify(diagnosis)).toEqual([target]);
      expect(diagnosis.fault).toBe("catalog");
      expect(gaps[0]).toMatchObject({ confirmed, ...(finding && { finding }) });
      if (evidence) expect(gaps[0].evidence.join(" ")).toMatch(evidence);
      if (draft === undefined && asks === undefined) return;
      const { proposals, undrafted } = await healRun(workspace);
      const own = proposals.filter(({ gap }) => gapName(gap) === target);
      expect(undrafted).toEqual([]);
      if (draft !== undefined) expect(own.find(({ ask }) => !ask)?.changes[0].after ?? null).toBe(draft);
      if (asks !== undefined) expect(own.find(({ ask }) => ask)?.ask.question ?? null).toBe(asks);
    },
  );
}

/** Failures with no gap. Each names the `cause` that the referee gives instead. */
export function nearMisses(cases) {
  test.each(Object.entries(cases))("near miss: %s", async (_, { cause, ...given }) => {
    const diagnosis = await diagnose(given);
    expect([diagnosis.gaps, diagnosis.cause], diagnosis.reason).toEqual([[], cause]);
  });
}
