import type { Answer } from "../../agent/agent.js";
import { type Context, contextId } from "../../catalog/context/context.js";
import { shorten } from "../../core/prose.js";
import { estimateTokens, NO_USAGE, type Usage } from "../../core/usage.js";
import { type JsonValue, type Rows, toJsonValue } from "../../core/values.js";
import { MASK } from "../../privacy/contents.js";
import type { Privacy, RowMask } from "../../privacy/privacy.js";
import { ASK } from "../../suites/identity.js";
import { hasExpectedAnswer, type Question } from "../../suites/question.js";
import type { QueryResult } from "../../warehouse/warehouse.js";
import type { AnswerKey } from "../expected/answer-key.js";
import type { Attempt, ContextRecord, EarlierTurn, Preview } from "./attempt.js";
import type { Judgement } from "./judgement.js";
import { keptSteps } from "./kept-steps.js";

const PREVIEW_ROWS = 20;
const PREVIEW_CELL_LENGTH = 500;
const MASKED_ASKING = `What is masked in the question back is not stored, so the agent does not get that part again when you reply. Say in full what you mean, since it cannot tell which is "the second".`;
const LACKS_STEPS =
  "Its steps are not counted, since a call to the catalog may have been for this question or for another. To have them all, let the agent connect to each request's catalog_url, or ask one question at a time.";
const unmasked: RowMask = (row) => [...row];

/** An answer, with how it was come by. */
export interface Obtained extends Answer {
  readonly inputs?: string | null;
  readonly carriedFrom?: string | null;
  /** What its maker saw, where that is not the context that was built now. */
  readonly seen?: ContextRecord | null;
  /** Its own `context` as that is stored. The referee searches the whole one, and quotes none of it. */
  readonly maskedContext?: string;
}

/** What an attempt has gathered so far. An outage keeps it. */
export interface Progress {
  /** Moved on by the time that it waited. */
  started: number;
  /** Of calls that gave no answer. */
  wasted?: Usage;
  earlier?: readonly EarlierTurn[] | undefined;
  key?: AnswerKey | undefined;
  context?: Context;
  answer?: Obtained;
  /** That is only a question back, whose reply is on its way. */
  isMidway?: boolean;
  result?: QueryResult | undefined;
}

/** The attempt as it is stored, with no personal value. */
export async function recordAttempt(
  question: Question,
  progress: Progress,
  { verdict, reason, notes = [], explanation, diagnosis, lookedUp }: Judgement,
  privacy: Privacy,
): Promise<Attempt> {
  const { key, answer, result } = progress;
  const [accepted] = verdict === "fail" ? (key?.accepted ?? []) : [];
  const own = result?.ok ? { result, mask: await privacy.rowMask(answer?.sql ?? "", result) } : undefined;
  // Rows that the suite gives have no origin of their own, so they are masked as the agent's are.
  const wanted = accepted && {
    result: accepted.result,
    mask: accepted.sql === undefined ? (own?.mask ?? unmasked) : await privacy.rowMask(accepted.sql, accepted.result),
  };
  const [actual = null, expected = null] = [own, wanted].map((side) => side && previewOf(side));
  const rowAt = (side: typeof wanted, place: number | null): JsonValue[] | null =>
    (side && place !== null && shown(side, place, place + 1)[0]) || null;
  const examples = (explanation?.examples ?? []).map((pair) => ({
    expected: rowAt(wanted, pair.expected),
    actual: rowAt(own, pair.actual),
  }));
  const contextText = keptContext(progress);
  const isBlind = question.id === ASK && answer?.askedBack?.some(({ clarify }) => clarify.includes(MASK));
  const steps = await keptSteps(answer?.steps, question.question, privacy);
  return {
    verdict,
    checked: hasExpectedAnswer(question),
    reason: withSingleValues(reason, expected, actual, Boolean(explanation?.difference.factor)),
    notes: [...notes, answer?.choice ?? [], isBlind ? MASKED_ASKING : [], answer?.lacksSteps ? LACKS_STEPS : []].flat(),
    ...(answer?.choice && { choice: answer.choice }),
    sql: answer?.sql ?? null,
    confidence: answer?.confidence ?? null,
    assumptions: answer?.assumptions ?? [],
    ...(steps && { steps }),
    ...(answer?.lacksSteps && { lacksSteps: true }),
    ...(progress.earlier?.[0] && { earlier: progress.earlier }),
    ...(answer?.askedBack && { askedBack: answer.askedBack }),
    result: actual,
    expected,
    difference: explanation ? { ...explanation.difference, examples } : null,
    context: answer?.seen ?? (contextText === null ? null : describeContext(contextText, progress.context)),
    diagnosis: diagnosis ?? null,
    ...(lookedUp && { lookedUp }),
    usage: answer?.usage ?? progress.wasted ?? NO_USAGE,
    modelVersion: answer?.modelVersion ?? null,
    cost: null,
    milliseconds: Math.round(performance.now() - progress.started),
    agentMilliseconds: answer?.milliseconds === undefined ? null : Math.round(answer.milliseconds),
    inputs: answer?.inputs ?? null,
    carriedFrom: answer?.carriedFrom ?? null,
  };
}

interface Maskable {
  readonly result: Rows;
  readonly mask: RowMask;
}

export function previewOf(side: Maskable): Preview {
  return { columns: side.result.columns, rows: shown(side, 0, PREVIEW_ROWS), rowCount: side.result.rows.length };
}

function shown({ result, mask }: Maskable, from: number, to: number): JsonValue[][] {
  return result.rows.slice(from, to).map((row) =>
    mask(row)
      .map(toJsonValue)
      .map((cell) => (typeof cell === "string" ? shorten(cell, PREVIEW_CELL_LENGTH) : cell)),
  );
}

export function seenText({ answer, context }: Progress): string | null {
  return answer?.context === undefined ? (context?.text ?? null) : answer.context;
}

export function keptContext(progress: Progress): string | null {
  return progress.answer?.maskedContext ?? seenText(progress);
}

function describeContext(text: string, given: Context | undefined): ContextRecord {
  const catalog = text === given?.text ? given.catalog : undefined;
  return {
    id: catalog && given ? given.id : contextId(text),
    from: catalog ? "catalog" : "agent",
    tokens: estimateTokens(text),
    tables: catalog?.tables.map(({ name }) => name) ?? [],
    terms: catalog?.terms.map(({ name }) => name) ?? [],
    documents: catalog?.documents.map(({ title }) => title) ?? [],
  };
}

/** The judge's reasons hold no cells. Where each side is one cell, showing the two says more than any but a factor. */
function withSingleValues(
  reason: string,
  expected: Preview | null,
  actual: Preview | null,
  hasFactor: boolean,
): string {
  const [one, other] = [expected, actual].map((preview) =>
    preview?.rowCount === 1 && preview.columns.length === 1 ? preview.rows[0]?.[0] : undefined,
  );
  if (one === undefined || other === undefined) return reason;
  const inFull = (cell: JsonValue): string => String(cell ?? "NULL");
  const briefly = (cell: JsonValue): string =>
    typeof cell === "number" && Math.abs(cell) < 1e6 ? String(Number(cell.toPrecision(12))) : shorten(inFull(cell), 60);
  const show = [briefly, inFull].find((way) => way(one) !== way(other));
  if (!show) return reason;
  const [wanted, got] = [show(one), show(other)];
  return `Expected ${wanted} and got ${got}.${hasFactor ? ` ${reason}` : ""}`;
}
