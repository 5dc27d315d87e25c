import { z } from "zod";
import { OutageError } from "../core/errors.js";
import { count, shorten } from "../core/prose.js";
import type { Usage } from "../core/usage.js";
import { OversizedReply } from "../io/net/reply-limit.js";
import { type Completion, PassingOutageError, type Provider } from "./provider.js";
import { jsonObjects, withoutThoughts } from "./reply-json.js";
import { type Pacing, retry } from "./retry.js";

/** More than any model writes at once. What reads a reply may count on it. */
const MAX_REPLY_CHARACTERS = 1_000_000;
const MAX_VERSION_CHARACTERS = 200;
const TRY_ANOTHER = { sentence: "", web: "If that goes on, choose a model that can reply in JSON." };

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

interface ModelReply<T> {
  readonly value: T;
  readonly usage: Usage;
  readonly version: string | null;
  /** Of its calls, without the pauses around them. */
  readonly milliseconds: number;
}

/** A provider with retries, pacing and checked replies. It keeps no cache: each request is a fresh call. */
export interface Model {
  readonly label: string;
  ask<T>(request: ModelRequest<T>): Promise<ModelReply<T>>;
}

/** `hide` takes secrets out of an error's text. */
export function modelOf(label: string, provider: Provider, pacing: Pacing, hide: (text: string) => string): Model {
  async function ask<T>(request: ModelRequest<T>): Promise<ModelReply<T>> {
    const { $schema: _, ...schema } = z.toJSONSchema(request.shape);
    const system = `${request.system}\n\nReply with one JSON object of this JSON Schema:\n${JSON.stringify(schema)}`;
    let user = request.user;
    const check = ({ text, version }: Completion): Pick<ModelReply<T>, "value" | "version"> | OutageError => {
      if (text.length > MAX_REPLY_CHARACTERS) return new OversizedReply(count(MAX_REPLY_CHARACTERS, "character"));
      const read = readReply(text, request);
      if ("value" in read) return { ...read, version: version && shorten(version, MAX_VERSION_CHARACTERS) };
      user = `${request.user}\n\nYour last reply ${read.problem}. Reply with the JSON object alone.`;
      return new PassingOutageError("model_bad_reply", `its reply ${read.problem}.`, 0, TRY_ANOTHER);
    };
    const call = async () => {
      const { outcome, ...took } = await pacing.meter.call(system + user, () => provider({ system, user, schema }));
      return { ...took, outcome: outcome instanceof OutageError ? outcome : check(outcome) };
    };
    const word = (problem: string, tries: number): string =>
      `The model ${label} failed${tries > 1 ? ` ${tries} times` : ""}: ${problem}`;
    const { outcome, ...took } = await retry(pacing, call, word, hide);
    return { ...outcome, ...took };
  }
  return { label, ask };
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
