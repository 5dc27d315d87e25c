import { leftAsking } from "../../agent/ask-back.js";
import { gapName } from "../../core/subject.js";
import { shown } from "../../judge/verdict.js";
import type { Result } from "../../runs/attempt/attempt.js";
import { tally } from "../../runs/score/run-stats.js";
import { askedIn } from "../conversation.js";
import type { Report } from "./source.js";

type Cell = string | number | boolean | null | undefined;

/** An apostrophe keeps a spreadsheet from taking text for a formula. */
function quoted(cell: Cell): string {
  const text = typeof cell === "string" ? cell.replace(/^(?=\s*[=+@-]|[\t\r])/, "'") : String(cell ?? "");
  return `"${text.replaceAll('"', '""')}"`;
}

/** One row for each question. */
export function csv({ run, questions }: Report): string {
  const compared = new Map(
    run.comparison?.questions.flatMap(({ id, outcome, after }) => (after ? [[id, outcome]] : [])),
  );
  const hasTalk = run.stats.askedBack !== undefined || run.results.some(({ follows }) => follows !== undefined);
  const row = (result: Result): Record<string, Cell> => {
    const { id, question, reason, checked, holdout, flaky, diagnosis, usage, attempts } = result;
    const { passed, tries } = tally(attempts);
    const times = attempts.flatMap(({ agentMilliseconds }) => agentMilliseconds ?? []);
    return {
      ...{ id, question, verdict: shown(result), reason, passed, judged: tries, flaky, checked, holdout },
      unconfirmed: result.unconfirmed,
      tags: result.tags.join(", "),
      fault: diagnosis?.fault,
      gaps: diagnosis?.gaps.map((gap) => `${gap.rule} on ${gapName(gap)}`).join("; "),
      sql: result.sql,
      expected_sql: questions.get(id)?.sql.join(";\n"),
      against_baseline: compared.get(id),
      carried_from: result.carriedFrom,
      calls: usage.calls,
      input_tokens: usage.inputTokens,
      output_tokens: usage.outputTokens,
      cost: result.cost,
      currency: run.price?.currency,
      latency_ms: times.length > 0 ? Math.round(times.reduce((sum, time) => sum + time) / times.length) : null,
      run: run.id,
      agent: run.model ?? run.agent,
      catalog: run.catalog,
      // An empty "sql" cannot tell a decline from an outage, or from no answer.
      declined:
        result.sql === null &&
        result.verdict === (result.unanswerable ? "pass" : "fail") &&
        leftAsking(result) === undefined,
      ...(hasTalk && {
        follows: result.follows,
        ambiguous: result.ambiguous ?? false,
        asked_back: askedIn(result),
        clarify: leftAsking(result),
      }),
    };
  };
  const rows = run.results.map(row);
  const text = [Object.keys(rows[0] ?? {}), ...rows.map(Object.values)]
    .map((cells) => `${cells.map(quoted).join(",")}\r\n`)
    .join("");
  // Excel reads UTF-8 only after a byte-order mark, which some other readers trip on. Plain ASCII needs none.
  return /\P{ASCII}/u.test(text) ? `\uFEFF${text}` : text;
}
