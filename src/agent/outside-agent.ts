import { z } from "zod";
import { inSetup, LastingOutageError, messageOf, OutageError, type Step } from "../core/errors.js";
import { excerpt } from "../core/prose.js";
import type { Dialect } from "../core/schema.js";
import { type CommandOptions, runCommand } from "../io/command.js";
import { type HttpOptions, postJson, showUrl } from "../io/net/http.js";
import { noReply } from "../io/net/no-reply.js";
import { MAX_REPLY_BYTES, OversizedReply } from "../io/net/reply-limit.js";
import { redact, valuesNamedIn } from "../io/secrets.js";
import { retryDelay } from "../models/http-failure.js";
import { pause } from "../models/pacer.js";
import { PassingOutageError, type Tokens } from "../models/provider.js";
import { jsonObjects } from "../models/reply-json.js";
import { type Pacing, retry } from "../models/retry.js";
import type { Agent, AgentRequest, Answer, Turn } from "./agent.js";
import { CHOICE } from "./extract-sql.js";
import { askingBack, replyFields } from "./reply-fields.js";
import { type AgentStep, stepsField, withoutSecretsIn } from "./steps.js";
import { hasPlace } from "./template/request-template.js";
import { type AgentTemplate, translated } from "./template/translator.js";

/** What your agent is asked. */
export interface AgentInput {
  readonly question: string;
  readonly dialect: Dialect;
  /** The part of the catalog that Metamend picked for the question, as text. */
  readonly context: string;
  /** The whole catalog, over MCP. In a trial it has the draft in it. */
  readonly catalogUrl: string | undefined;
  /** In a conversation: its earlier turns, oldest first. */
  readonly history?: readonly Turn[] | undefined;
}

/** What your agent answers. */
export interface AgentReply {
  /** Null declines the question. */
  readonly sql?: string | null;
  /** A question back to the user, in place of `sql`. */
  readonly clarify?: string | undefined;
  /** What it did on the way. */
  readonly steps?: readonly Omit<AgentStep, "recorded" | "fetched">[] | undefined;
  readonly confidence?: number | null | undefined;
  readonly assumptions?: readonly string[] | undefined;
  /** The text that it really used, if it built its own context. */
  readonly context?: string | undefined;
  readonly usage?: { readonly inputTokens: number; readonly outputTokens: number } | undefined;
}

/** An agent as a plain function. It may return the SQL alone. An error that it throws counts as an outage. */
export type AgentFunction = (input: AgentInput) => AgentReply | string | null | Promise<AgentReply | string | null>;

export interface Endpoint {
  readonly url: URL;
  readonly headers: HttpOptions["headers"];
  /** What to tell the user if it answers 401 or 403. */
  readonly ifRefused: Step;
  /** Set where it has a protocol of its own. */
  readonly template?: AgentTemplate | undefined;
}

/** How many of the last objects with "sql" are tried as the reply. */
const MAX_CANDIDATES = 100;

const CHECK_ADDRESS = inSetup("Check its URL, and that it is up.", "Check its URL under Settings, and that it is up.");
const SEE_ITS_LOG = { sentence: "", web: "Its own log should say why." };
const REPLY_FORM = { sentence: "", web: 'It must reply with JSON such as {"sql": "SELECT 1"}.' };

const amount = z
  .number()
  .nonnegative()
  .max(2 ** 31)
  .optional();

/** Under Metamend's names, or as the agent's own model gave them. */
const tokens = z
  .object({ inputTokens: amount, input_tokens: amount, prompt_tokens: amount })
  .extend({ outputTokens: amount, output_tokens: amount, completion_tokens: amount })
  .transform((given): Tokens | null => {
    const input = given.inputTokens ?? given.input_tokens ?? given.prompt_tokens;
    const output = given.outputTokens ?? given.output_tokens ?? given.completion_tokens ?? 0;
    return input === undefined ? null : { input, output };
  });

const reply = replyFields.extend({
  clarify: z.string().optional(),
  // It is Metamend's own note on a reply in prose, so no other text gets in by this name.
  choice: z.string().regex(CHOICE).optional().catch(undefined),
  steps: stepsField,
  usage: tokens.catch(null).default(null),
});

type Send = (input: AgentInput) => Promise<string>;
type Hide = (text: string) => string;

/** The user's own agent. One request goes out and one JSON reply comes back. */
function outsideAgent(label: string, send: Send, hide: Hide, pacing: Pacing): Agent {
  async function answer({ question, dialect, context: { text }, openCatalog, history }: AgentRequest): Promise<Answer> {
    const ask = async () =>
      readReply(
        await send({ question, dialect, context: text, catalogUrl: openCatalog?.(), ...(history && { history }) }),
        hide,
      );
    const call = () => pacing.meter.call(text + question, ask);
    const { outcome, ...took } = await retry(pacing, call, (problem) => `The agent ${label} failed. ${problem}`, hide);
    return { ...outcome.answer, ...took };
  }
  return { label, answer };
}

function readReply(text: string, hide: Hide): { answer: Answer; tokens: Tokens | null } {
  // A command may log before or after its reply.
  const objects = jsonObjects(text).map(askingBack);
  const candidates = objects.filter((object) => "sql" in object).slice(-MAX_CANDIDATES);
  const parsed = (candidates.length > 0 ? candidates : objects.slice(-1)).map((object) => reply.safeParse(object));
  const good = parsed.findLast(({ success }) => success)?.data;
  if (good) {
    const { usage, steps, ...answer } = good;
    return { answer: { ...answer, ...(steps && { steps: withoutSecretsIn(steps, hide) }) }, tokens: usage };
  }
  const issue = parsed.at(-1)?.error?.issues[0];
  const problem = issue
    ? `Its reply has a bad "${issue.path.join(".")}": ${candidates.length > 0 ? issue.message : "there is none"}.`
    : `Its reply is not a JSON object with "sql": ${excerpt(text, 120, hide) || "it is empty."}`;
  throw new OutageError("agent_bad_reply", problem, REPLY_FORM);
}

function requestBody({ catalogUrl, ...input }: AgentInput): object {
  return { ...input, catalog_url: catalogUrl };
}

export function commandAgent(command: string, options: CommandOptions & Pacing): Agent {
  const hide: Hide = (text) => redact(text, options.env, valuesNamedIn(command, options.env));
  const send: Send = (input) =>
    runCommand(command, `${JSON.stringify(requestBody(input))}\n`, "agent_unavailable", options);
  return outsideAgent(hide(`command:${command}`), send, hide, options);
}

export function httpAgent(
  { url, headers: own, ifRefused, template }: Endpoint,
  given: Omit<HttpOptions, "headers"> & Pacing,
): Agent {
  const options = { ...given, headers: own };
  const secrets = [
    ...Object.values(options.headers).flatMap((value) => value.split(" ")),
    ...url.searchParams.values(),
    ...(template?.secrets ?? []),
  ];
  const hide: Hide = (text) => redact(text, {}, secrets);
  const post = async (sent: unknown): Promise<string> => {
    const { status, headers, body } = await postJson(url, sent, options).catch((error: unknown) => {
      if (error instanceof OversizedReply) throw error;
      const { cause, step } = noReply(error, options.timeoutSeconds, CHECK_ADDRESS);
      throw new OutageError("agent_unavailable", `It could not be reached: ${cause}`, step);
    });
    if (status >= 200 && status < 300) return body;
    const said = `It answered HTTP ${status}: ${excerpt(body, 200, hide) || "no message"}.`;
    if (status === 401 || status === 403) throw new LastingOutageError("agent_unauthorized", said, ifRefused);
    if (status === 402) throw new LastingOutageError("agent_quota", said);
    if (status === 429) throw new PassingOutageError("agent_rate_limit", said, retryDelay(headers, body));
    throw new OutageError("agent_unavailable", said, status >= 500 ? SEE_ITS_LOG : CHECK_ADDRESS);
  };
  const send: Send = (input) =>
    template
      ? translated(template, input, (body) => post(body ?? requestBody(input)), { hide, secrets })
      : post(requestBody(input));
  const agent = outsideAgent(showUrl(url), send, hide, options);
  if (!template?.request || hasPlace(template.request, "context")) return agent;
  // It was not sent the context, so what it saw is known only if it says.
  const answer: Agent["answer"] = (request) =>
    agent.answer(request).then((given) => ({ ...given, context: given.context ?? null }));
  return { ...agent, answer };
}

export function functionAgent(
  name: string,
  agent: AgentFunction,
  options: Omit<CommandOptions, "cwd"> & Pacing,
): Agent {
  const hide: Hide = (text) => redact(text, options.env);
  const send: Send = async (input) => {
    const ended = new AbortController();
    const deadline = pause(options.timeoutSeconds * 1000, ended.signal).then(() => {
      if (!ended.signal.aborted) throw new Error(`no answer within ${options.timeoutSeconds} s`);
    });
    const given = await Promise.race([(async () => agent(input))(), deadline])
      .catch((error: unknown) => {
        throw new OutageError("agent_unavailable", `It threw: ${excerpt(messageOf(error), 200, hide)}`);
      })
      .finally(() => ended.abort());
    return asJson(typeof given === "string" || given === null ? { sql: given } : given);
  };
  return outsideAgent(`function:${name}`, send, hide, options);
}

/** A function's reply is held to the same rules as one that comes over the wire. */
function asJson(given: unknown): string {
  let text: string;
  try {
    text = JSON.stringify(given) ?? "";
  } catch (error) {
    throw new OutageError("agent_bad_reply", `Its reply cannot be written as JSON: ${excerpt(messageOf(error), 200)}.`);
  }
  if (text.length > MAX_REPLY_BYTES) throw new OversizedReply();
  return text;
}
