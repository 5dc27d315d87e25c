import type { Agent, AgentRequest, Answer, AskedBack } from "../../agent/agent.js";
import { answerAfter, answerOrAskBack, type Clarification, type Midway, toldIn } from "../../agent/ask-back.js";
import { type ContextBudget, ContextBuilder } from "../../catalog/context/context.js";
import { Halted, OutageError } from "../../core/errors.js";
import { shorten } from "../../core/prose.js";
import { NO_USAGE } from "../../core/usage.js";
import { TypedNames } from "../../privacy/typed-names.js";
import type { Failure } from "../../referee/failure.js";
import type { Referee, RefereeSetup } from "../../referee/referee.js";
import { isRefusal } from "../../sql/refusal.js";
import { isOpenToHealing, type Question } from "../../suites/question.js";
import type { Warehouse } from "../../warehouse/warehouse.js";
import { loadAnswerKey, mark } from "../expected/answer-key.js";
import { flawsOf } from "../expected/flaws.js";
import { withQuestionsBack } from "./asked-back.js";
import type { Attempt, EarlierTurn } from "./attempt.js";
import { fromFirstTurn, historyOf, mayBeSaid, saidIn, withReply } from "./conversation.js";
import { afterFailure, cutOff, judgeAsking } from "./judge-talk.js";
import { type Judgement, judge, unjudged } from "./judgement.js";
import { keptSteps } from "./kept-steps.js";
import { withMaskedWords } from "./kept-words.js";
import { keptContext, type Obtained, type Progress, recordAttempt, seenText } from "./record-attempt.js";
import { Witnesses, wordsFor } from "./talk-evidence.js";

export interface ExaminerSetup extends RefereeSetup {
  readonly agent: Pick<Agent, "answer">;
  readonly budget: ContextBudget;
  /** For this catalog and budget, where the caller has indexed it already. */
  readonly contexts?: ContextBuilder;
}

/** The questions of a suite, read when the first failure needs them. The open ones are evidence for a diagnosis. */
export type SuiteEvidence = () => Promise<readonly Question[]>;

export interface AttemptOptions {
  /** Every failure that is open to healing is diagnosed with it. Null where no diagnosis is wanted. */
  readonly evidence: SuiteEvidence | null;
  /** An earlier answer that a person says is wrong. It is judged in place of a new one. */
  readonly wrong?: Answer;
  /** The turns that it follows, with the answers that they got. Without these, they are asked afresh. */
  readonly earlier?: readonly EarlierTurn[] | undefined;
  /** The questions back that a person has replied to already. Its clarification is all that they said. */
  readonly replies?: readonly AskedBack[];
  /** A question back that is paid for, and that the agent has yet to get the reply to. */
  readonly midway?: Midway["from"];
  /** Gets the answer, from the agent or from anywhere else. */
  readonly obtain?: (
    request: AgentRequest,
    ask: () => Promise<Answer>,
    clarification?: Clarification,
  ) => Promise<Obtained>;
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
  readonly #names: TypedNames;
  readonly #witnesses = new Witnesses();
  /** Its rules are loaded by the first failure, or the first pass that ran queries on its way. */
  #referee: Promise<Referee> | undefined;

  constructor(setup: ExaminerSetup) {
    this.#setup = setup;
    this.#warehouse = setup.privacy.screening(setup.warehouse);
    this.#names = new TypedNames(setup.catalog, setup.privacy, async () => setup.warehouse, setup.limits.probeSeconds);
    this.#contexts = setup.contexts ?? new ContextBuilder(setup.catalog, setup.budget, setup.warehouse.dialect);
  }

  /** The text that the agent would be given, in each turn that leads to it and after each clarification. */
  contextFor(last: Question): string {
    return mayBeSaid(last)
      .map(({ words, before }) => this.#contexts.build(words, before).text)
      .join("\n\n");
  }

  async attempt(question: Question, options: AttemptOptions): Promise<Examined> {
    if (question.previous && !options.earlier)
      return fromFirstTurn(question, (turn, earlier) =>
        this.attempt(turn, { ...(turn === question ? options : { evidence: null }), earlier }),
      );
    const progress: Progress = { started: performance.now(), earlier: options.earlier };
    const record = async (judgement: Judgement): Promise<Examined> => ({
      attempt: await recordAttempt(question, progress, judgement, this.#setup.privacy),
      contextText: keptContext(progress),
    });
    const stopped: Judgement = { verdict: "error", reason: "Not judged: the run stopped after the agent answered." };
    const paid = async (): Promise<void> => options.onPaid?.(await record(stopped));
    try {
      return await record(await this.#examine(question, progress, options, paid));
    } catch (outage) {
      if (!(outage instanceof OutageError)) throw outage;
      progress.wasted = outage.usage;
      const waits = progress.isMidway ? " The agent has asked back, and has yet to answer the reply." : "";
      const { attempt, contextText } = await record({ verdict: "error", reason: outage.message + waits });
      return { attempt: outage instanceof Halted ? { ...attempt, notAsked: true } : attempt, contextText, outage };
    }
  }

  async #examine(
    question: Question,
    progress: Progress,
    options: AttemptOptions,
    paid: () => Promise<void>,
  ): Promise<Judgement> {
    const { evidence, wrong, earlier = [] } = options;
    const unasked = cutOff(earlier);
    if (unasked) return unasked;
    // The expected answer comes first, so that no model call is spent on a question that cannot be judged.
    const key = await loadAnswerKey(question, this.#warehouse);
    if (key?.accepted.length === 0) return unjudged("expected-fails", shorten(key.problems.join(" "), 400));
    progress.key = key;
    const answer = await this.#answer(question, progress, options, paid);
    progress.answer = answer;
    progress.isMidway = false;
    if (answer.usage?.calls) await paid();
    const declined = answer.sql === null || (question.unanswerable && isRefusal(answer.sql));
    const result = declined ? undefined : await this.#warehouse.query(answer.sql);
    progress.result = result;

    const own = judgeAsking(question, answer, key !== undefined) ?? (await judge(question, key, answer, result));
    const judged: Judgement =
      wrong && !key && own.verdict === "pass" ? { verdict: "fail", reason: "A person marked the answer wrong." } : own;
    const judgement = afterFailure(question, earlier, judged);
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
      ...wordsFor(question, earlier, answer),
      sql: answer.sql,
      assumptions: answer.assumptions,
      steps: hasLooked ? undefined : await keptSteps(answer.steps, question.question, this.#setup.privacy),
      error: result?.ok === false ? result : undefined,
      context: seenText(progress),
      others: this.#witnesses.othersFor(question, await evidence()),
      expected: key &&
        expected && {
          sql: expected.sql,
          difference: judgement.explanation?.difference,
          flaws,
          accepts: async (rows) => ["right", "tie"].includes((await mark(key, rows))?.outcome ?? ""),
        },
    };
    if (!hasLooked) return { ...flagged, diagnosis: withQuestionsBack(await referee.diagnose(failure), answer) };
    const lookedUp = await referee.behind({ ...failure, context: answer.context ?? null }, tried);
    return lookedUp.length > 0 ? { ...judgement, lookedUp } : judgement;
  }

  async #answer(
    asking: Question,
    progress: Progress,
    options: AttemptOptions,
    paid: () => Promise<void>,
  ): Promise<Obtained> {
    const { wrong, earlier = [], replies = [], obtain = (_, ask) => ask() } = options;
    const { agent, warehouse, privacy } = this.#setup;
    const { id, question, clarification: text, ambiguous } = asking;
    const contextWith = (reply?: string) => this.#contexts.build(withReply(question, reply), saidIn(earlier));
    progress.context = contextWith();
    const request: AgentRequest = {
      ...{ id, question, dialect: warehouse.dialect, context: progress.context },
      ...(earlier.length > 0 && { history: historyOf(earlier) }),
      ...((ambiguous || text !== undefined) && { mayAsk: true }),
    };
    const reply = text === undefined ? undefined : { text, context: contextWith(text) };
    const keep = async ({ usage = NO_USAGE, ...soFar }: Answer): Promise<void> => {
      progress.answer = await withMaskedWords(soFar, request, privacy, this.#names);
      progress.wasted = usage;
      progress.isMidway = true;
      if (usage.calls > 0) await paid();
    };
    const ask = (): Promise<Answer> =>
      reply && replies.length > 0
        ? answerAfter(agent, { ...request, context: reply.context }, replies)
        : answerOrAskBack(agent, request, reply, { from: options.midway, keep });
    const asked = performance.now();
    const answer = wrong ?? (await obtain(request, ask, reply));
    progress.started += Math.max(0, performance.now() - asked - (answer.milliseconds ?? 0));
    if (reply && toldIn(answer) !== undefined) progress.context = reply.context;
    return withMaskedWords(answer, request, privacy, this.#names);
  }
}
