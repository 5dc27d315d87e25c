import { OutageError, type Step } from "../core/errors.js";
import { excerpt } from "../core/prose.js";

export interface Prompt {
  readonly system: string;
  readonly user: string;
  /** The JSON Schema of the reply. */
  readonly schema: Readonly<Record<string, unknown>>;
}

export interface Tokens {
  readonly input: number;
  /** Thinking included, as it is billed. */
  readonly output: number;
}

export interface Completion {
  readonly text: string;
  /** Null where the provider does not count. */
  readonly tokens: Tokens | null;
  /** The exact model that answered, where the provider says. */
  readonly version: string | null;
}

/** One call to one kind of model. It returns only a reply that ended of its own accord, never a cut one. */
export type Provider = (prompt: Prompt) => Promise<Completion>;

/** Worth another try: after `retryAfterSeconds`, if the server named a time. */
export class PassingOutageError extends OutageError {
  constructor(
    code: string,
    problem: string,
    readonly retryAfterSeconds?: number,
    step?: Step,
  ) {
    super(code, problem, step);
  }
}

export function cutShort(reason: string, tokens: Tokens | null): OutageError {
  const problem = `its reply hit the token limit (${reason}) and was not used.`;
  return billed(new OutageError("model_cut_short", problem), tokens);
}

export function withheld(reason: string, tokens: Tokens | null): OutageError {
  return billed(new OutageError("model_blocked", `it withheld its reply (${excerpt(reason, 400)}).`), tokens);
}

/** A reply that cannot be used is paid for all the same. */
export function billed(outage: OutageError, tokens: Tokens | null): OutageError {
  outage.usage = { calls: 1, inputTokens: tokens?.input ?? null, outputTokens: tokens?.output ?? null };
  return outage;
}
