import { answersAgent } from "../../agent/answers-agent.js";
import type { Attempt } from "../../runs/attempt/attempt.js";
import type { Run } from "../../runs/run.js";
import { newExaminer } from "../agents/open-agent.js";
import type { Workspace } from "../project/workspace.js";
import { evidenceFor } from "../suites/evidence.js";

/**
 * Store format 007 has gaps with no claims, which nothing can be drafted from. Their answers are diagnosed again, on
 * today's catalog and with no agent. The stored run stays as it is.
 */
export async function withClaims(workspace: Workspace, run: Run): Promise<Run> {
  const lacksClaims = ({ outdated }: Attempt): boolean => outdated === true;
  if (!run.results.some(({ attempts }) => attempts.some(lacksClaims))) return run;
  const questions = await workspace.runs.questions(run.id);
  const catalog = await workspace.catalog.read();
  const examiner = await newExaminer(workspace, { agent: answersAgent("", new Map()), catalog });
  const evidence = evidenceFor(workspace, run);
  const results = [];
  for (const result of run.results) {
    const [old, question] = [result.attempts.find(lacksClaims), questions.find(({ id }) => id === result.id)];
    const wrong = old && { ...old, context: await workspace.attempts.contextText(old.context?.id) };
    const examined =
      wrong &&
      question &&
      (await examiner.attempt(question, {
        wrong: { sql: wrong.sql, confidence: wrong.confidence, assumptions: wrong.assumptions, context: wrong.context },
        evidence,
      }));
    if (examined?.outage) throw examined.outage;
    results.push(examined ? { ...result, attempts: [examined.attempt] } : result);
  }
  return { ...run, results };
}
