import type { Answer } from "../../agent/agent.js";
import { count } from "../../core/prose.js";
import type { Explanation } from "../../judge/difference.js";
import { MIN_CONFIDENCE, type Verdict } from "../../judge/verdict.js";
import { blame, type Cause, type Diagnosis, type LookedUp } from "../../referee/diagnosis.js";
import { sameSql } from "../../sql/same-sql.js";
import type { Question } from "../../suites/question.js";
import type { QueryResult } from "../../warehouse/warehouse.js";
import { type AnswerKey, mark } from "../expected/answer-key.js";
import { LIVE_DATA } from "../expected/flaws.js";

export interface Judgement {
  readonly verdict: Verdict;
  readonly reason: string;
  readonly notes?: readonly string[];
  /** Set where the result is wrong, against the first accepted one. */
  readonly explanation?: Explanation;
  /** Set where the fault is plain without the referee. */
  readonly diagnosis?: Diagnosis;
  readonly lookedUp?: readonly LookedUp[];
}

export function unjudged(cause: Cause, reason: string): Judgement {
  return { verdict: "unjudged", reason, diagnosis: blame(cause, reason) };
}

/** With an expected answer, only the result decides. `result` is undefined where the agent declined. */
export async function judge(
  question: Question,
  key: AnswerKey | undefined,
  answer: Answer,
  result: QueryResult | undefined,
): Promise<Judgement> {
  if (answer.missing) return unjudged("unanswered", "No answer was given to this question.");
  if (question.unanswerable) {
    if (!result) return { verdict: "pass", reason: "The agent declined, as expected." };
    const reason = "The agent answered a question that the data cannot answer.";
    return { verdict: "fail", reason, diagnosis: blame("not-declined", reason) };
  }
  if (!result) return { verdict: "fail", reason: "The agent declined to answer." };
  if (!result.ok)
    return {
      verdict: "fail",
      reason: result.kind === "invalid" ? `The SQL failed: ${result.message}` : result.message,
    };
  if (result.truncated) {
    const reason = result.cut ?? "The result was cut short.";
    const longerThanExpected = key?.accepted.every((accepted) => accepted.result.rows.length <= result.rows.length);
    return { verdict: longerThanExpected ? "fail" : "unjudged", reason };
  }
  if (!key) {
    if (result.rows.length === 0) return { verdict: "fail", reason: "The query returned no rows." };
    if (answer.confidence !== null && answer.confidence < MIN_CONFIDENCE) {
      return { verdict: "fail", reason: `The agent's confidence is ${answer.confidence}, under ${MIN_CONFIDENCE}.` };
    }
    return { verdict: "pass", reason: "The query ran. There is no expected answer to check it against." };
  }
  const marking = await mark(key, result);
  switch (marking?.outcome) {
    case "right": {
      const extra = result.rows.length > 0 ? result.columns.length - marking.against.result.columns.length : 0;
      const notes = extra > 0 ? [`The result has ${count(extra, "more column")} than expected.`] : [];
      if (marking.reordered)
        notes.push(
          "The rows are in another order than expected. The question asks for none: `ordered: true` requires it.",
        );
      return { verdict: "pass", reason: "The result is the expected one.", notes: [...notes, ...key.problems] };
    }
    case "wrong": {
      const explanation = marking.explain();
      // No change in the data explains a missing column.
      for (const expected of explanation.difference.kind === "columns" ? [] : key.accepted) {
        if (await expected.changes()) return unjudged("live-data", LIVE_DATA.message);
      }
      if (question.sql.some((sql) => sameSql(sql, answer.sql ?? "")))
        return unjudged("live-data", "The agent wrote the expected query, and it gave another result.");
      return { verdict: "fail", reason: explanation.reason, notes: key.problems, explanation };
    }
    case "blank":
      return unjudged("missing-value", marking.reason);
    case "tie":
      return unjudged(
        "cut-tie",
        "The expected query's LIMIT cuts through a tie, and the agent took other rows of that tie.",
      );
    default:
      return { verdict: "unjudged", reason: "Both queries return no rows. If that is the answer, give `rows: []`." };
  }
}
