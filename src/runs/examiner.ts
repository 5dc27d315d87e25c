import type { Agent, Answer } from "../agent/agent.js";
import type { Catalog } from "../catalog/catalog.js";
import { type Context, type ContextBudget, ContextBuilder } from "../catalog/context/context.js";
import { estimateTokens } from "../catalog/context/render.js";
import { Privacy, type PrivacySettings } from "../catalog/privacy.js";
import { OutageError } from "../core/errors.js";
import { fingerprint } from "../core/fingerprint.js";
import { oneLine, shorten } from "../core/prose.js";
import { type Rows, toJsonValue } from "../core/values.js";
import { constantFactor } from "../judge/compare.js";
import { NO_USAGE } from "../models/model.js";
import type { Diagnosis } from "../referee/diagnosis.js";
import { Referee } from "../referee/referee.js";
import type { Question } from "../suites/question.js";
import type { QueryResult, Warehouse } from "../warehouse/warehouse.js";
import { AnswerKey } from "./answer-key.js";
import type { Attempt, ContextRecord, Preview } from "./attempt.js";
import { type Judgement, judge, suiteFault } from "./judgement.js";

const PREVIEW_ROWS = 20;
const PREVIEW_CELL_LENGTH = 500;

export interface ExaminerSetup {
  readonly agent: Agent;
  readonly warehouse: Warehouse;
  readonly catalog: Catalog;
  readonly catalogUrl: string | undefined;
  readonly budget: ContextBudget;
  readonly privacy: PrivacySettings;
  readonly probeSeconds: number;
}

export interface Examined {
  readonly attempt: Attempt;
  /** The text behind `attempt.context`. */
  readonly contextText: string | null;
  /** Set where the verdict is `error`. */
  readonly outage?: OutageError;
}

/** What an attempt has gathered so far. An outage keeps it. */
interface Progress {
  key?: AnswerKey | undefined;
  context?: Context;
  answer?: Answer;
  result?: QueryResult | undefined;
}

/** Takes a question through context, agent, warehouse, judge and referee, against one state of the catalog. */
export class Examiner {
  readonly #agent: Agent;
  readonly #catalogUrl: string | undefined;
  readonly #warehouse: Warehouse;
  readonly #contexts: ContextBuilder;
  readonly #privacy: Privacy;
  readonly #referee: Referee;

  constructor({ agent, warehouse, catalog, catalogUrl, budget, privacy, probeSeconds }: ExaminerSetup) {
    this.#agent = agent;
    this.#catalogUrl = catalogUrl;
    this.#warehouse = warehouse;
    this.#contexts = new ContextBuilder(catalog, budget, warehouse.dialect);
    this.#privacy = new Privacy(catalog, privacy);
    this.#referee = new Referee({ warehouse, catalog, privacy: this.#privacy, probeSeconds });
  }

  async attempt(question: Question): Promise<Examined> {
    const started = performance.now();
    const progress: Progress = {};
    try {
      return this.#record(question, progress, await this.#examine(question, progress), started);
    } catch (outage) {
      if (!(outage instanceof OutageError)) throw outage;
      return { ...this.#record(question, progress, { verdict: "error", reason: outage.message }, started), outage };
    }
  }

  async #examine(question: Question, progress: Progress): Promise<Judgement> {
    // The expected answer comes first, so that no model call is spent on a question that cannot be judged.
    const key = await AnswerKey.load(question, this.#warehouse);
    if (key?.accepted.length === 0) return suiteFault(this.#maskError(key.problems.join(" "), question.sql));
    const context = this.#contexts.build(question.question);
    Object.assign(progress, { key, context });
    const { dialect } = this.#warehouse;
    const answer = await this.#agent.answer({
      id: question.id,
      question: question.question,
      dialect,
      context,
      catalogUrl: this.#catalogUrl,
    });
    progress.answer = answer;
    const raw = answer.sql === null ? undefined : await this.#warehouse.query(answer.sql);
    const result = raw?.ok === false ? { ...raw, message: this.#maskError(raw.message, [answer.sql ?? ""]) } : raw;
    progress.result = result;

    const judgement = await judge(question, key, answer, result);
    const notes = (judgement.notes ?? []).map((note) => this.#maskError(note, question.sql));
    if (judgement.verdict !== "fail" || judgement.diagnosis || question.holdout) return { ...judgement, notes };
    return { ...judgement, notes, diagnosis: await this.#diagnose(question, answer, progress) };
  }

  #diagnose({ question }: Question, answer: Answer, progress: Progress): Promise<Diagnosis> {
    const { key, result } = progress;
    const [expected] = key?.accepted ?? [];
    return this.#referee.diagnose({
      question,
      sql: answer.sql,
      assumptions: answer.assumptions,
      error: result?.ok === false ? result : undefined,
      context: seenText(progress),
      expected: key &&
        expected && {
          sql: expected.sql,
          factor: result?.ok ? constantFactor(expected.result, result) : undefined,
          accepts: async (rows) => ["right", "tie"].includes((await key.mark(rows)).outcome),
        },
    });
  }

  #record(question: Question, progress: Progress, judgement: Judgement, started: number): Examined {
    const { key, answer, result } = progress;
    const [accepted] = key?.accepted ?? [];
    const shown = result?.ok ? this.#preview(result, answer?.sql ?? "") : null;
    const failed = judgement.verdict === "fail";
    const expected = failed && accepted ? this.#preview(accepted.result, accepted.sql ?? answer?.sql ?? "") : null;
    const contextText = seenText(progress);
    const attempt: Attempt = {
      verdict: judgement.verdict,
      checked: question.sql.length > 0 || question.rows !== null || question.unanswerable,
      reason: withSingleValues(judgement.reason, expected, shown),
      notes: judgement.notes ?? [],
      sql: answer?.sql ?? null,
      confidence: answer?.confidence ?? null,
      assumptions: answer?.assumptions ?? [],
      result: shown,
      expected,
      context: contextText === null ? null : describeContext(contextText, progress.context),
      diagnosis: judgement.diagnosis ?? null,
      usage: answer?.usage ?? NO_USAGE,
      modelVersion: answer?.modelVersion ?? null,
      milliseconds: Math.round(performance.now() - started),
    };
    return { attempt, contextText };
  }

  #preview(result: Rows, sql: string): Preview {
    const head = { ...result, rows: result.rows.slice(0, PREVIEW_ROWS) };
    const rows = this.#privacy
      .maskRows(head, sql, this.#warehouse.dialect)
      .rows.map((row) =>
        row.map(toJsonValue).map((cell) => (typeof cell === "string" ? shorten(cell, PREVIEW_CELL_LENGTH) : cell)),
      );
    return { columns: result.columns, rows, rowCount: result.rows.length };
  }

  #maskError(message: string, queries: readonly string[]): string {
    return shorten(oneLine(this.#privacy.maskText(message, queries, this.#warehouse.dialect, true)), 400);
  }
}

function seenText({ answer, context }: Progress): string | null {
  return answer?.context === undefined ? (context?.text ?? null) : answer.context;
}

function describeContext(text: string, given: Context | undefined): ContextRecord {
  const catalog = text === given?.text ? given.catalog : undefined;
  return {
    id: fingerprint(text).slice(0, 32),
    from: catalog ? "catalog" : "agent",
    tokens: estimateTokens(text),
    tables: catalog?.tables.map(({ name }) => name) ?? [],
    terms: catalog?.terms.map(({ name }) => name) ?? [],
    documents: catalog?.documents.map(({ title }) => title) ?? [],
  };
}

/** The judge's reasons hold no cells. Where each side is one cell, showing the two says more. */
function withSingleValues(reason: string, expected: Preview | null, actual: Preview | null): string {
  const [wanted, got] = [expected, actual].map((preview) => {
    const cell = preview?.rowCount === 1 && preview.columns.length === 1 ? preview.rows[0]?.[0] : undefined;
    if (cell === undefined) return undefined;
    return typeof cell === "number" ? String(Number(cell.toPrecision(12))) : shorten(String(cell ?? "NULL"), 60);
  });
  if (wanted === undefined || got === undefined || wanted === got) return reason;
  return `Expected ${wanted} and got ${got}.${reason.includes("factor") ? ` ${reason}` : ""}`;
}
