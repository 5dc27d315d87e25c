import type { Context } from "../catalog/context/context.js";
import { unique } from "../core/collections.js";
import { OutageError } from "../core/errors.js";
import { addUsage, NO_USAGE } from "../core/usage.js";
import { MASK } from "../privacy/contents.js";
import type { Agent, AgentRequest, Answer, AskedBack, Turn } from "./agent.js";

/** How often the user replies to one question's questions back. There is only the one thing to say. */
export const MAX_REPLIES = 2;

/** What the user says if asked, and the context for the question with those words. */
export interface Clarification {
  readonly text: string;
  readonly context: Context;
}

/** How an exchange that is cut off between a question back and its reply is kept, and taken up again. */
export interface Midway {
  /** What it had come to before. */
  readonly from?: Pick<Answer, "askedBack" | "steps"> | undefined;
  /** Gets what it has come to, before each reply is sent. */
  keep(soFar: Answer): Promise<void>;
}

/** The agent's last answer, with what it asked on the way and what all of its calls came to. */
export async function answerOrAskBack(
  agent: Pick<Agent, "answer">,
  request: AgentRequest,
  clarification: Clarification | undefined,
  midway?: Midway,
): Promise<Answer> {
  const askedBack = [...(midway?.from?.askedBack ?? [])];
  const clarify = askedBack.pop()?.clarify;
  let answer: Answer =
    clarify === undefined
      ? await agent.answer(request)
      : { sql: null, clarify, confidence: null, assumptions: [], steps: midway?.from?.steps };
  while (answer.clarify !== undefined && !answer.final && clarification && askedBack.length < MAX_REPLIES) {
    askedBack.push({ clarify: answer.clarify, clarification: clarification.text });
    await midway?.keep({ ...answer, askedBack: [...askedBack] });
    const history = [...(request.history ?? []), ...repliesIn(request.question, askedBack)];
    const { usage = NO_USAGE, milliseconds, steps = [], lacksSteps } = answer;
    const next = await agent
      .answer({ ...request, history, context: clarification.context, mayAsk: false })
      .catch((error: unknown) => {
        if (error instanceof OutageError) error.usage = addUsage(usage, error.usage);
        throw error;
      });
    answer = {
      ...next,
      usage: addUsage(usage, next.usage ?? NO_USAGE),
      milliseconds: milliseconds === undefined ? next.milliseconds : milliseconds + (next.milliseconds ?? 0),
      ...(lacksSteps && { lacksSteps }),
      ...(steps.length > 0 && { steps: [...steps, ...(next.steps ?? [])] }),
    };
  }
  if (answer.clarify !== undefined) askedBack.push({ clarify: answer.clarify, clarification: null });
  return askedBack.length > 0 ? { ...answer, askedBack } : answer;
}

/** The agent's answer once a person has replied. If it asks again, that is for the person too. */
export async function answerAfter(
  agent: Pick<Agent, "answer">,
  request: AgentRequest,
  replies: readonly AskedBack[],
): Promise<Answer> {
  const history = [...(request.history ?? []), ...repliesIn(request.question, replies)];
  const answer = await agent.answer({ ...request, history });
  const more = answer.clarify === undefined ? [] : [{ clarify: answer.clarify, clarification: null }];
  return { ...answer, askedBack: [...replies, ...more] };
}

/** The questions back that got a reply, as `history` has them. */
export function repliesIn(question: string, askedBack: readonly AskedBack[] = []): Turn[] {
  return askedBack.flatMap(({ clarify, clarification }) =>
    clarification === null ? [] : { question, clarify: withoutMasked(clarify), clarification },
  );
}

/** One that comes from the store may be masked. An agent would take the mask for a value, so those sentences are left out. */
function withoutMasked(clarify: string): string {
  if (!clarify.includes(MASK)) return clarify;
  const rest = clarify.split(/(?<=[.?!])\s+/).filter((sentence) => !sentence.includes(MASK));
  return [...rest, ...(rest.some((sentence) => sentence.endsWith("?")) ? [] : ["What exactly do you mean?"])].join(" ");
}

/** The question back that it ended on, in place of an answer. */
export function leftAsking({ askedBack }: Pick<Answer, "askedBack">): string | undefined {
  const last = askedBack?.at(-1);
  return last?.clarification === null ? last.clarify : undefined;
}

/** What the user said, if the agent's asking brought it out. */
export function toldIn({ askedBack }: Pick<Answer, "askedBack">): string | undefined {
  return unique(askedBack?.flatMap(({ clarification }) => clarification ?? []) ?? []).join("\n") || undefined;
}
