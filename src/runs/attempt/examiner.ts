import type { Agent, AgentRequest, Answer } from "../../agent/agent.js";
import { type ContextBudget, ContextBuilder } from "../../catalog/context/context.js";
import { Halted, OutageError } from "../../core/errors.js";
import { shorten } from "../../core/prose.js";
import type { Failure } from "../../referee/failure.js";
import type { Referee, RefereeSetup } from "../../referee/referee.js";
import { isRefusal } from "../../sql/refusal.js";
import { wordingOf } from "../../suites/identity.js";
import { isOpenToHealing, type Question } from "../../suites/question.js";
import type { Warehouse } from "../../warehouse/warehouse.js";
import { loadAnswerKey, mark } from "../expected/answer-key.js";
import { flawsOf } from "../expected/flaws.js";
import type { Attempt } from "./attempt.js";
import { type Judgement, judge, unjudged } from "./judgement.js";
import { type Obtained, type Progress, recordAttempt, seenText } from "./record-attempt.js";

export interface ExaminerSetup extends RefereeSetup {
  readonly agent: Pick<Agent, "answer">;
  readonly catalogUrl?: string | undefined;
  readonly budget: ContextBudget;
}

/** The questions of a suite, read when the first failure needs them. The open ones are evidence for a diagnosis. */
export type SuiteEvidence = () => Promise<readonly Question[]>;

export interface AttemptOptions {
  /** Every failure that is open to healing is diagnosed with it. Null where no diagnosis is wanted. */
  readonly evidence: SuiteEvidence | null;
  /** An earlier answer that a person says is wrong. It is judged in place of a new one. */
  readonly wrong?: Answer;
  /** Gets the answer, from the agent or from anywhere else. */
  readonly obtain?: (request: AgentRequest, ask: () => Promise<Answer>) => Promise<Obtained>;
  /** Gets the attempt as it stands once an answer is paid for, to be kept in case judging never ends. */
  readonly onPaid?: (unjudged: Examined) => Promise<void>;
}

export interface Examined {
  readonly attempt: Attempt;
  /** The text behind `attempt.context`. */
  readonly contextText: string | null;
  /** Set where the verdict is `error`. */
  readonly outage?: OutageError;
}

/** Takes a question through context, agent, warehouse, judge and referee, against one state of the catalog. */
export class Examiner {
  readonly #setup: ExaminerSetup;
  readonly #warehouse: Warehouse;
  readonly #contexts: ContextBuilder;
  /** Its rules are loaded by the first failure, or the first pass that ran queries on its way. */
  #referee: Promise<Referee> | undefined;

  constructor(setup: ExaminerSetup) {
    this.#setup = setup;
    this.#warehouse = setup.privacy.screening(setup.warehouse);
    this.#contexts = new ContextBuilder(setup.catalog, setup.budget, setup.warehouse.dialect);
  }

  /** The text that the agent would be given. */
  contextFor({ question }: Question): string {
    return this.#contexts.build(question).text;
  }

  async attempt(question: Question, options: AttemptOptions): Promise<Examined> {
    const progress: Progress = { started: performance.now() };
    const record = async (judgement: Judgement): Promise<Examined> => ({
      attempt: await recordAttempt(question, progress, judgement, this.#setup.privacy),
      contextText: seenText(progress),
    });
    const stopped: Judgement = { verdict: "error", reason: "Not judged: the run stopped after the agent answered." };
    const paid = async (): Promise<void> => options.onPaid?.(await record(stopped));
    try {
      return await record(await this.#examine(question, progress, options, paid));
    } catch (outage) {
      if (!(outage instanceof OutageError)) throw outage;
      progress.wasted = outage.usage;
      const { attempt, contextText } = await record({ verdict: "error", reason: outage.message });
      return { attempt: outage instanceof Halted ? { ...attempt, notAsked: true } : attempt, contextText, outage };
    }
  }

  async #examine(
    question: Question,
    progress: Progress,
    { evidence, wrong, obtain = (_, ask) => ask() }: AttemptOptions,
    paid: () => Promise<void>,
  ): Promise<Judgement> {
    // The expected answer comes first, so that no model call is spent on a question that cannot be judged.
    const key = await loadAnswerKey(question, this.#warehouse);
    if (key?.accepted.length === 0) return unjudged("expected-fails", shorten(key.problems.join(" "), 400));
    const context = this.#contexts.build(question.question);
    Object.assign(progress, { key, context });
    const { agent, catalogUrl, warehouse } = this.#setup;
    const request = { id: question.id, question: question.question, dialect: warehouse.dialect, context, catalogUrl };
    const asked = performance.now();
    const answer = wrong ?? (await obtain(request, () => agent.answer(request)));
    progress.started += Math.max(0, performance.now() - asked - (answer.milliseconds ?? 0));
    progress.answer = answer;
    if (answer.usage?.calls) await paid();
    const declined = answer.sql === null || (question.unanswerable && isRefusal(answer.sql));
    const result = declined ? undefined : await this.#warehouse.query(answer.sql);
    progress.result = result;

    const judged = await judge(question, key, answer, result);
    const judgement: Judgement =
      wrong && !key && judged.verdict === "pass"
        ? { verdict: "fail", reason: "A person marked the answer wrong." }
        : judged;
    const [expected] = key?.accepted ?? [];
    const tried = judgement.verdict === "pass" && result && expected ? (answer.steps ?? []).map(({ sql }) => sql) : [];
    const hasLooked = tried.some(Boolean);
    if (!hasLooked && (judgement.verdict !== "fail" || judgement.diagnosis)) return judgement;

    const flaws = expected && !hasLooked ? await flawsOf(expected, this.#warehouse) : [];
    const flagged = { ...judgement, notes: [...(judgement.notes ?? []), ...flaws.map(({ message }) => message)] };
    if (!evidence || !isOpenToHealing(question)) return flagged;
    this.#referee ??= import("../../referee/referee.js").then(({ Referee }) => new Referee(this.#setup));
    const referee = await this.#referee;
    const failure: Failure = {
      question: question.question,
      sql: answer.sql,
      assumptions: answer.assumptions,
      error: result?.ok === false ? result : undefined,
      context: seenText(progress),
      others: (await evidence()).flatMap((other) =>
        isOpenToHealing(other) && !isItself(other, question) && other.sql[0]
          ? { question: other.question, sql: other.sql[0] }
          : [],
      ),
      expected: key &&
        expected && {
          sql: expected.sql,
          difference: judgement.explanation?.difference,
          flaws,
          accepts: async (rows) => ["right", "tie"].includes((await mark(key, rows))?.outcome ?? ""),
        },
    };
    if (!hasLooked) return { ...flagged, diagnosis: await referee.diagnose(failure) };
    const lookedUp = await referee.behind({ ...failure, context: answer.context ?? null }, tried);
    return lookedUp.length > 0 ? { ...judgement, lookedUp } : judgement;
  }
}

/** An id alone does not tell: a single question has its own, and an edit to a suite may pass one to another question. */
function isItself(other: Question, { id, question, sql }: Question): boolean {
  return wordingOf(other.question) === wordingOf(question) || (other.id === id && other.sql[0] === sql[0]);
}
