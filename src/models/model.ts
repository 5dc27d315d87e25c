import { z } from "zod";
import { Halted, LastingOutageError, OutageError } from "../core/errors.js";
import { count, shorten } from "../core/prose.js";
import { addUsage, NO_USAGE, type Usage } from "../core/usage.js";
import { OversizedReply } from "../io/net/reply-limit.js";
import { Meter } from "./meter.js";
import { PassingOutageError, type Prompt, type Provider } from "./provider.js";
import { jsonObjects, withoutThoughts } from "./reply-json.js";

/** More than any model writes at once. What reads a reply may count on it. */
const MAX_REPLY_CHARACTERS = 1_000_000;
const MAX_VERSION_CHARACTERS = 200;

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
  /** Of its calls, without the pauses around them. */
  readonly milliseconds: number;
}

export interface RetryOptions {
  readonly retries: number;
  /** The longest pause, whatever the server asks for. */
  readonly maxWaitSeconds: number;
  /** Takes secrets out of an error's text. */
  readonly redact: (text: string) => string;
  readonly meter?: Meter | undefined;
}

/** A provider with retries, pacing and checked replies. It keeps no cache: each request is a fresh call. */
export class Model {
  readonly #provider: Provider;
  readonly #options: RetryOptions;
  readonly #meter: Meter;
  readonly #schemas = new WeakMap<z.ZodType, Prompt["schema"]>();

  constructor(
    readonly label: string,
    provider: Provider,
    options: RetryOptions,
  ) {
    this.#provider = provider;
    this.#options = options;
    this.#meter = options.meter ?? new Meter();
  }

  async ask<T>(request: ModelRequest<T>): Promise<ModelReply<T>> {
    const schema = this.#schemaOf(request.shape);
    const system = `${request.system}\n\nReply with one JSON object of this JSON Schema:\n${JSON.stringify(schema)}`;
    let user = request.user;
    let usage = NO_USAGE;
    let milliseconds = 0;
    for (let tries = 1; ; tries++) {
      const prompt = { system, user, schema };
      const { outcome, ...call } = await this.#meter.call(system + user, () => this.#provider.complete(prompt));
      usage = addUsage(usage, call.usage);
      milliseconds += call.milliseconds;
      let problem: OutageError;
      if (outcome instanceof OutageError) problem = outcome;
      else if (outcome.text.length > MAX_REPLY_CHARACTERS)
        problem = new OversizedReply(count(MAX_REPLY_CHARACTERS, "character"));
      else {
        const version = outcome.version && shorten(outcome.version, MAX_VERSION_CHARACTERS);
        const read = readReply(outcome.text, request);
        if ("value" in read) return { value: read.value, usage, version, milliseconds };
        problem = new PassingOutageError("model_bad_reply", `its reply ${read.problem}.`);
        user = `${request.user}\n\nYour last reply ${read.problem}. Reply with the JSON object alone.`;
      }
      if (!(problem instanceof PassingOutageError) || tries > this.#options.retries)
        throw Object.assign(this.#report(problem, tries), { usage });
      if (problem === outcome) await this.#meter.backOff(problem, tries, this.#options.maxWaitSeconds);
    }
  }

  #schemaOf(shape: z.ZodType): Prompt["schema"] {
    const { $schema: _, ...schema } = this.#schemas.get(shape) ?? z.toJSONSchema(shape);
    this.#schemas.set(shape, schema);
    return schema;
  }

  #report(problem: OutageError, tries: number): OutageError {
    if (problem instanceof Halted) return problem;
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
