import type { AgentRequest, Answer } from "../../agent/agent.js";
import { hashText } from "../../core/fingerprint.js";
import type { Store } from "../../store/store.js";
import { pairQuestions } from "../../suites/identity.js";
import { isUnanswered, wasAnswered } from "../attempt/attempt.js";
import type { Obtained } from "../attempt/record-attempt.js";
import type { RunRecord } from "../run.js";
import { type Earlier, StoredAttempts } from "../stored/stored-attempts.js";
import { type Slot, StoredRuns } from "../stored/stored-runs.js";

/** What decides an answer, besides the question and its context. */
export interface Circumstances {
  /** A fingerprint of the agent. */
  readonly agent: string;
  readonly catalogState: string;
  /** Whether the agent has read the catalog beyond its contexts. */
  roams(): boolean;
}

/** Finds an answer that is already paid for. It is judged afresh, so no verdict is ever carried over. */
export class Reuse {
  readonly #run: RunRecord;
  readonly #log: StoredAttempts;
  readonly #circumstances: Circumstances | undefined;
  /** For a run that re-scores another: each question's id in that one. */
  readonly #rescored: ReadonlyMap<string, string>;

  private constructor(
    run: RunRecord,
    log: StoredAttempts,
    circumstances: Circumstances | undefined,
    rescored: ReadonlyMap<string, string>,
  ) {
    this.#run = run;
    this.#log = log;
    this.#circumstances = circumstances;
    this.#rescored = rescored;
  }

  /** There are no `circumstances` where no agent is called. */
  static async open(run: RunRecord, store: Store, circumstances: Circumstances | undefined): Promise<Reuse> {
    const runs = new StoredRuns(store);
    const twins =
      run.rescores === null ? [] : pairQuestions(await runs.questions(run.rescores), await runs.questions(run.id));
    const rescored = new Map([...twins].map(([own, twin]) => [own.id, twin.id]));
    return new Reuse(run, new StoredAttempts(store), circumstances, rescored);
  }

  async obtain(slot: Slot, request: AgentRequest, ask: () => Promise<Answer>): Promise<Obtained> {
    const found = await this.#find(slot, request);
    if (found) return this.#again(found);
    const answer = await ask();
    const ownContext = answer.context !== undefined && answer.context !== request.context.text;
    return { ...answer, inputs: this.#inputs(request, ownContext || this.#circumstances?.roams() === true) };
  }

  async #find(slot: Slot, request: AgentRequest): Promise<Earlier | undefined> {
    const { id, rescores, changedOnly } = this.#run;
    const twin = this.#rescored.get(slot.question.id);
    const stored = rescores && twin !== undefined ? await this.#log.find(rescores, twin, slot.repeat) : undefined;
    if (stored && wasAnswered(stored.attempt)) return stored;
    if (!slot.earlier && !changedOnly) return undefined;
    const inputs = [false, true].flatMap((whole) => this.#inputs(request, whole) ?? []);
    // The agent answered, and then the warehouse was down or the process was killed.
    if (slot.earlier?.inputs && inputs.includes(slot.earlier.inputs)) return { run: id, attempt: slot.earlier };
    return changedOnly ? this.#log.latest(slot, inputs) : undefined;
  }

  async #again({ run, attempt }: Earlier): Promise<Obtained> {
    const {
      sql,
      confidence,
      assumptions,
      modelVersion,
      inputs,
      context: seen,
      carriedFrom,
      agentMilliseconds,
    } = attempt;
    const own = run === this.#run.id && carriedFrom === null;
    return {
      ...{ sql, confidence, assumptions, modelVersion, inputs, seen },
      missing: isUnanswered(attempt),
      context: await this.#log.contextText(seen?.id),
      carriedFrom: own ? null : (carriedFrom ?? run),
      milliseconds: own ? (agentMilliseconds ?? undefined) : undefined,
    };
  }

  /** `whole`: any change to the catalog may change the answer. */
  #inputs({ question, dialect, context }: AgentRequest, whole: boolean): string | null {
    const given = this.#circumstances;
    return given
      ? hashText(JSON.stringify([given.agent, dialect, question, context.id, whole && given.catalogState]))
      : null;
  }
}
