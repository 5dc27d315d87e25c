import type { AgentRequest, Answer } from "../../agent/agent.js";
import type { Clarification, Midway } from "../../agent/ask-back.js";
import { hashText } from "../../core/fingerprint.js";
import { MASK } from "../../privacy/contents.js";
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

/** Finds an answer that is already paid for, or else asks. It is judged afresh, so no verdict is ever carried over. */
export type Reuse = (
  slot: Slot,
  request: AgentRequest,
  ask: () => Promise<Answer>,
  clarification?: Clarification,
) => Promise<Obtained>;

/** The questions back that a stopped attempt ended on. One that is stored masked cannot be given back as it was asked. */
export function midwayIn({ earlier }: Slot): Midway["from"] {
  if (!earlier?.askedBack || wasAnswered(earlier)) return undefined;
  return earlier.askedBack.some(({ clarify }) => clarify.includes(MASK)) ? undefined : earlier;
}

/** There are no circumstances where no agent is called. */
export async function reuseFor(run: RunRecord, store: Store, given: Circumstances | undefined): Promise<Reuse> {
  const { id, rescores, changedOnly } = run;
  const [runs, attempts] = [new StoredRuns(store), new StoredAttempts(store)];
  const twins = rescores === null ? [] : pairQuestions(await runs.questions(rescores), await runs.questions(id));
  const rescored = new Map([...twins].map(([own, twin]) => [own.id, twin.id]));
  /** `whole`: any change to the catalog may change the answer. */
  function inputsOf(request: AgentRequest, reply: Clarification | undefined, whole: boolean): string | undefined {
    const { question, dialect, context, history, mayAsk } = request;
    // These are stored, so a question that stands alone keeps the key that it has always had.
    const talk = history || mayAsk ? [history, mayAsk, reply?.text, reply?.context.id] : [];
    return (
      given &&
      hashText(JSON.stringify([given.agent, dialect, question, context.id, whole && given.catalogState, ...talk]))
    );
  }

  async function find(
    slot: Slot,
    request: AgentRequest,
    reply: Clarification | undefined,
  ): Promise<Earlier | undefined> {
    const twin = rescored.get(slot.question.id);
    const stored = rescores && twin !== undefined ? await attempts.find(rescores, twin, slot.repeat) : undefined;
    if (stored && wasAnswered(stored.attempt)) return stored;
    if (!slot.earlier && !changedOnly) return undefined;
    const inputs = [false, true].flatMap((whole) => inputsOf(request, reply, whole) ?? []);
    // The agent answered, and then the warehouse was down or the process was killed.
    if (slot.earlier?.inputs && inputs.includes(slot.earlier.inputs)) return { run: id, attempt: slot.earlier };
    return changedOnly ? attempts.latest(slot, inputs) : undefined;
  }

  async function again({ run: maker, attempt }: Earlier): Promise<Obtained> {
    const { sql, confidence, assumptions, modelVersion, inputs, context: seen, carriedFrom } = attempt;
    const own = maker === id && carriedFrom === null;
    return {
      ...{ sql, confidence, assumptions, modelVersion, inputs, seen },
      steps: attempt.steps,
      lacksSteps: attempt.lacksSteps,
      choice: attempt.choice,
      askedBack: attempt.askedBack,
      missing: isUnanswered(attempt),
      context: await attempts.contextText(seen?.id),
      carriedFrom: own ? null : (carriedFrom ?? maker),
      milliseconds: own ? (attempt.agentMilliseconds ?? undefined) : undefined,
    };
  }

  return async (slot, request, ask, reply) => {
    const found = await find(slot, request, reply);
    if (found) return again(found);
    const answer = await ask();
    const ownContext = answer.context !== undefined && answer.context !== request.context.text;
    return { ...answer, inputs: inputsOf(request, reply, ownContext || given?.roams() === true) };
  };
}
