import { expect, test } from "vitest";
import { gapName } from "../../src/core/subject.js";
import { observatory, runQuestions } from "./observatory.js";
import { serve } from "./server.js";

/** A case has a question, the agent's `answer`, the expected `sql`, and any set-up that `observatory` takes. */
export async function diagnose({ question, answer, sql, rows, says, ...setup }) {
  const workspace = await observatory(setup);
  const agent = says && (await serve(() => ({ body: { sql: answer, ...says } }))).url;
  const { results } = await runQuestions(workspace, [{ question, sql, rows, ...(!agent && { answer }) }], { agent });
  expect(results[0].verdict, results[0].reason).toBe("fail");
  return results[0].diagnosis;
}

export function fires(rule, cases) {
  test.each(Object.entries(cases))(
    "fires: %s",
    async (_, { target, confirmed = true, finding, evidence, ...given }) => {
      const diagnosis = await diagnose(given);
      const gaps = diagnosis.gaps.filter((gap) => gap.rule === rule);
      expect(gaps.map(gapName), JSON.stringify(diagnosis)).toEqual([target]);
      expect(diagnosis.fault).toBe("catalog");
      expect(gaps[0]).toMatchObject({ confirmed, ...(finding && { finding }) });
      expect(gaps[0].evidence.join(" ")).toMatch(evidence ?? /\w/);
    },
  );
}

export function nearMisses(cases) {
  test.each(Object.entries(cases))("near miss: %s", async (_, { fault, cause, ...given }) => {
    const diagnosis = await diagnose(given);
    expect(diagnosis.gaps).toEqual([]);
    if (cause) expect(diagnosis.cause, diagnosis.reason).toBe(cause);
    else expect(fault ? [fault] : ["agent", "unknown"]).toContain(diagnosis.fault);
  });
}
