import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { LastingOutageError, OutageError } from "../core/errors.js";
import { type Completion, PassingOutageError, type Prompt, type Provider } from "./provider.js";
import { jsonObjects, withoutThoughts } from "./reply-json.js";

export interface Usage {
  readonly calls: number;
  /** Null where the provider does not count. */
  readonly inputTokens: number | null;
  readonly outputTokens: number | null;
}

export const NO_USAGE: Usage = { calls: 0, inputTokens: null, outputTokens: null };

export function addUsage(a: Usage, b: Usage): Usage {
  const add = (x: number | null, y: number | null): number | null => (x === null ? y : x + (y ?? 0));
  return {
    calls: a.calls + b.calls,
    inputTokens: add(a.inputTokens, b.inputTokens),
    outputTokens: add(a.outputTokens, b.outputTokens),
  };
}

export interface ModelRequest<T> {
  readonly system: string;
  readonly user: string;
  /** What the model is asked for. */
  readonly shape: z.ZodType;
  /** What is accepted from the JSON in its reply. */
  readonly accept: z.ZodType<T>;
  /** Reads a reply that has no such JSON. */
  readonly salvage?: (reply: string) => T | undefined;
}

export interface ModelReply<T> {
  readonly value: T;
  readonly usage: Usage;
  readonly version: string | null;
}

export interface RetryOptions {
  readonly retries: number;
  /** The longest pause, whatever the server asks for. */
  readonly maxWaitSeconds: number;
  /** Takes secrets out of an error's text. */
  readonly redact: (text: string) => string;
}

/** A provider with retries, pacing and checked replies. It keeps no cache: each request is a fresh call. */
export class Model {
  readonly #provider: Provider;
  readonly #options: RetryOptions;
  /** A rate limit met by one call holds back all of them until this time. */
  #notBefore = 0;

  constructor(
    readonly label: string,
    provider: Provider,
    options: RetryOptions,
  ) {
    this.#provider = provider;
    this.#options = options;
  }

  async ask<T>(request: ModelRequest<T>): Promise<ModelReply<T>> {
    const { $schema: _, ...schema } = z.toJSONSchema(request.shape);
    const system = `${request.system}\n\nReply with one JSON object of this JSON Schema:\n${JSON.stringify(schema)}`;
    let user = request.user;
    let usage = NO_USAGE;
    for (let tries = 1; ; tries++) {
      const outcome = await this.#call({ system, user, schema });
      const tokens = outcome instanceof OutageError ? null : outcome.tokens;
      usage = addUsage(usage, { calls: 1, inputTokens: tokens?.input ?? null, outputTokens: tokens?.output ?? null });
      let problem: OutageError;
      if (outcome instanceof OutageError) problem = outcome;
      else {
        const read = readReply(outcome.text, request);
        if ("value" in read) return { value: read.value, usage, version: outcome.version };
        problem = new PassingOutageError("model_bad_reply", `its reply ${read.problem}.`);
        user = `${request.user}\n\nYour last reply ${read.problem}. Reply with the JSON object alone.`;
      }
      if (!(problem instanceof PassingOutageError) || tries > this.#options.retries) throw this.#report(problem, tries);
      if (problem === outcome) await this.#backOff(problem, tries);
    }
  }

  async #call(prompt: Prompt): Promise<Completion | OutageError> {
    while (performance.now() < this.#notBefore) await sleep(Math.ceil(this.#notBefore - performance.now()));
    try {
      return await this.#provider.complete(prompt);
    } catch (error) {
      if (error instanceof OutageError) return error;
      throw error;
    }
  }

  async #backOff(problem: PassingOutageError, tries: number): Promise<void> {
    const seconds = problem.retryAfterSeconds ?? 2 ** (tries - 2) * (1 + Math.random() / 2);
    const wait = Math.min(seconds, this.#options.maxWaitSeconds) * 1000;
    if (problem.code === "model_rate_limit") this.#notBefore = Math.max(this.#notBefore, performance.now() + wait);
    else await sleep(wait);
  }

  #report(problem: OutageError, tries: number): OutageError {
    const message = `The model ${this.label} failed${tries > 1 ? ` ${tries} times` : ""}: ${problem.message}`;
    const Outage = problem instanceof LastingOutageError ? LastingOutageError : OutageError;
    return new Outage(problem.code, this.#options.redact(message));
  }
}

function readReply<T>(text: string, { accept, salvage }: ModelRequest<T>): { value: T } | { problem: string } {
  const reply = withoutThoughts(text);
  if (reply === "") return { problem: "was empty" };
  const parsed = jsonObjects(reply).map((object) => accept.safeParse(object));
  const value = parsed.findLast(({ success }) => success)?.data ?? salvage?.(reply);
  if (value !== undefined) return { value };
  const issue = parsed.at(-1)?.error?.issues[0];
  return { problem: issue ? `had a bad "${issue.path.join(".")}" (${issue.message})` : "held no JSON object" };
}
