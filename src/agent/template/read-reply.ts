import { isRecord } from "../../core/collections.js";
import { inSetup, OutageError } from "../../core/errors.js";
import { capitalise, count, excerpt } from "../../core/prose.js";
import type { Dialect } from "../../core/schema.js";
import { quickParse } from "../../io/formats/data-file.js";
import { OversizedReply } from "../../io/net/reply-limit.js";
import { serverError } from "../../models/http-failure.js";
import { completionIn } from "../../models/openai.js";
import { cutShort } from "../../models/provider.js";
import { readWords } from "./read-words.js";
import { type Followed, findText, follow, whatIsThere } from "./reply-path.js";

const EXTRAS = ["steps", "usage", "confidence", "assumptions", "context"] as const;

/** Where each field of a reply stands in the agent's own. */
export type ReplyPaths = { readonly [Field in "sql" | "clarify" | (typeof EXTRAS)[number]]?: string | undefined };

export interface Exchange {
  readonly dialect: Dialect;
  /** All the text that was sent. */
  readonly sent: string;
  /** Takes secrets out of an error's text. */
  hide(text: string): string;
}

const CHAT_TEXT = "choices[0].message.content";
const MAX_TEXT_CHARACTERS = 1_000_000;
/** Under these names, other APIs than OpenAI's say that they stopped at the token limit. */
const STOP_REASONS = [
  "finish_reason",
  "finishReason",
  "stop_reason",
  "stopReason",
  "done_reason",
  "incomplete_details.reason",
];
const FITS = {
  steps: Array.isArray,
  usage: isRecord,
  confidence: (value: unknown) => typeof value === "number",
  assumptions: (value: unknown) => typeof value === "string" || Array.isArray(value),
  context: (value: unknown) => typeof value === "string",
};

/** An agent's own reply, in the fields of Metamend's. One that gives no answer where it should is an outage. */
export function readReply(body: string, paths: ReplyPaths, exchange: Exchange): Record<string, unknown> {
  const reply = parsed(body, paths, exchange);
  const isChat = isRecord(follow(reply, "choices[0].message").value);
  const chat = isChat ? chatIn(body, reply, exchange) : undefined;
  const path = paths.sql ?? (isChat ? CHAT_TEXT : "sql");
  const followed = follow(reply, path);
  const found = chat !== undefined && path === CHAT_TEXT ? { ...followed, value: chat } : followed;
  const stop = [...found.through, reply]
    .flatMap((part) => STOP_REASONS.map((name) => follow(part, name).value))
    .find((reason) => typeof reason === "string" && /^(length|max_(output_)?tokens)$/i.test(reason));
  if (stop) throw asSentence(cutShort(String(stop), null));
  const wantsTool = follow(reply, "choices[0].finish_reason").value === "tool_calls";
  if (path === CHAT_TEXT && (chat === "" || wantsTool)) {
    const problem = wantsTool ? "It asked for a tool to be called, which it must do itself." : "Its reply is empty.";
    throw new OutageError("agent_bad_reply", problem);
  }
  const own = path === "sql" && isRecord(reply) ? reply : { usage: follow(reply, "usage").value };
  const answer = answerIn(reply, path, found, { clarify: path === "sql" ? "clarify" : undefined, ...paths }, exchange);
  return { ...own, ...answer, ...extrasIn(reply, paths, answer.sql !== null) };
}

function parsed(body: string, { sql }: ReplyPaths, { hide }: Exchange): unknown {
  try {
    // The first has bounds, which keep a reply that nests without end from ending the process. The second is strict.
    quickParse("reply", body);
    return JSON.parse(body);
  } catch {
    if (sql === "$") return body;
    const problem = /^(data|event):|^\{.*\}\r?\n\{/.test(body.slice(0, 10_000))
      ? "Its reply is a stream, and is read only whole. Turn streaming off in the request."
      : `Its reply is not JSON: ${excerpt(body, 120, hide) || "it is empty."}`;
    throw new OutageError("agent_bad_reply", problem);
  }
}

/** The text of a chat completion that ended of its own accord. */
function chatIn(body: string, reply: unknown, { sent }: Exchange): string {
  // An agent may pass on as little of its prompt as it likes. Only Ollama's count shows that one was cut.
  const prompt = follow(reply, "system_fingerprint").value === "fp_ollama" ? sent : "";
  try {
    return completionIn({ status: 200, headers: {}, body }, prompt).text.trim();
  } catch (error) {
    throw error instanceof OutageError ? asSentence(error) : error;
  }
}

/** A model's outage is worded as the end of a sentence, and an agent's as a whole one. */
function asSentence(outage: OutageError): OutageError {
  return Object.assign(outage, { problem: capitalise(outage.problem), message: capitalise(outage.message) });
}

function answerIn(reply: unknown, path: string, found: Followed, paths: ReplyPaths, { dialect }: Exchange) {
  const { value } = found;
  if (typeof value === "string" && value.length > MAX_TEXT_CHARACTERS)
    throw new OversizedReply(count(MAX_TEXT_CHARACTERS, "character"));
  const said = typeof value === "string" ? readWords(value, dialect) : { sql: null };
  if (said.sql !== null) return said;
  const clarify = paths.clarify && follow(reply, paths.clarify).value;
  if (typeof clarify === "string" && clarify.trim() !== "") return { sql: null, clarify };
  const failure = serverError.safeParse(follow(reply, "error").value).data?.message;
  if (failure) throw new OutageError("agent_bad_reply", `It gave no SQL, and an error: ${excerpt(failure, 200)}`);
  const isDecline = typeof value === "string" || value === null || (value === undefined && path.endsWith("?"));
  // Prose beside a query shows a path to the wrong field. A list may hold what the agent tried before it gave up.
  const isQuery = (text: string): boolean =>
    /^\s*(```sql|select\s[\s\S]*\bfrom\b|select\s\S+\s*$|with\s+\w+\s+as\s*\()/i.test(text.slice(0, 2000));
  const elsewhere = value === null ? undefined : findText(reply, isQuery, !isDecline);
  if (isDecline && !elsewhere) return said;
  throw wrongPath("sql", path, found, elsewhere && `There is a query at "${elsewhere}".`);
}

function extrasIn(reply: unknown, paths: ReplyPaths, answered: boolean): Record<string, unknown> {
  const extras: Record<string, unknown> = {};
  for (const field of EXTRAS) {
    const path = paths[field];
    if (path === undefined) continue;
    const found = follow(reply, path);
    const { value } = found;
    if (FITS[field](value)) extras[field] = field === "steps" && Array.isArray(value) ? value.map(asStep) : value;
    else if (value === undefined ? answered && !path.endsWith("?") : value !== null)
      throw wrongPath(field, path, found);
  }
  return extras;
}

/** A step under the names that agent frameworks give its parts. */
function asStep(given: unknown): unknown {
  if (!isRecord(given)) return { tool: given };
  const first = (...paths: string[]): unknown =>
    paths.map((path) => follow(given, path).value).find((one) => one != null);
  const input = first("input", "tool_input", "args", "arguments", "function.arguments");
  const sql = first("sql") ?? follow(input, "sql").value;
  const query = [first("query"), follow(input, "query").value, input].find(
    (text) => typeof text === "string" && /^\s*(select|with)\s/i.test(text),
  );
  return {
    ...given,
    tool: first("tool", "name", "tool_name", "function.name", "type"),
    sql: sql ?? query,
    input: (sql ?? query) === undefined ? (input ?? given.query) : undefined,
    output: first("output", "result", "observation"),
  };
}

function wrongPath(field: string, path: string, found: Followed, hint?: string): OutageError {
  const problem = `Its reply has no ${field === "sql" ? "SQL" : field} at "${path}". ${whatIsThere(found)} ${hint ?? ""}`;
  const orElse = found.value === undefined && !hint ? ', or end it with "?" if a reply may lack it' : "";
  const step = inSetup(
    `Correct agent.reply.${field} in metamend.yaml${orElse}.`,
    `Correct that path under Settings${orElse}.`,
  );
  return new OutageError("agent_bad_reply", problem.trim(), step);
}
