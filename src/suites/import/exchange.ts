import { isRecord } from "../../core/collections.js";
import { asksBack } from "../conversations/asks-back.js";
import { isSqlText } from "../sql-text.js";
import { rankOf } from "./field-names.js";

/** What the user said, and what the bot did then. */
export interface Said {
  /** It may be no question, as "2024" is in reply to one. */
  readonly said: string | undefined;
  readonly sql: string | undefined;
  /** The bot gave no query, and put a question to the user. */
  readonly askedBack: boolean;
}

/** The last question of a call or a chat, and the bot's reply to it. */
export interface Exchange extends Said {
  readonly question: string | undefined;
  /** Oldest first. */
  readonly earlier: readonly Said[];
  /** The chat has other questions, so this one may lean on them, and feedback may be about another. */
  readonly amongOthers: boolean;
}

interface Turn {
  readonly role: "user" | "bot" | "other";
  readonly message: Readonly<Record<string, unknown>>;
}

/** A message as OpenAI, Anthropic, Gemini or LangChain writes it. LangChain has four ways. */
function turnOf(item: unknown): Turn | undefined {
  if (Array.isArray(item))
    return item.length === 2 && typeof item[0] === "string" ? turnOf({ type: item[0], content: item[1] }) : undefined;
  if (!isRecord(item)) return undefined;
  const message = [item.kwargs, item.data].find(isRecord) ?? item;
  const name = [item.role, message.role, Array.isArray(item.id) && item.id.at(-1), item.type].find(
    (one) => typeof one === "string",
  );
  if (/^(user|human(message)?)$/i.test(name ?? "")) return { role: "user", message };
  if (/^(assistant|model|ai(message(chunk)?)?)$/i.test(name ?? "")) return { role: "bot", message };
  return "role" in item || /^(system|tool|function)(message)?$/i.test(name ?? "")
    ? { role: "other", message }
    : undefined;
}

/** Undefined for what is no chat. A model's run has its chat inside another list. */
export function chatOf(value: unknown): Turn[] | undefined {
  if (!Array.isArray(value)) return undefined;
  const turns = value.flatMap((item) => turnOf(item) ?? []);
  return turns.length > 0 ? turns : value.length === 1 ? chatOf(value[0]) : undefined;
}

/** Each question of a chat, with the last query that the bot gave before the next. */
function saidIn(turns: readonly Turn[]): Said[] {
  const all: { said: string | undefined; sql: string | undefined; askedBack: boolean }[] = [];
  for (const { role, message } of turns) {
    const content = message.content ?? message.parts ?? message.text;
    const blocks = [content].flat();
    // A tool's result comes back as the user's turn.
    const isResult = blocks.some(
      (block) => isRecord(block) && (block.type === "tool_result" || block.functionResponse),
    );
    const texts = blocks.map((block) =>
      isRecord(block) ? (block.text ?? block.content ?? askedIn(block)?.question) : block,
    );
    const words = texts
      .filter((text) => typeof text === "string")
      .join("")
      .trim();
    if (role === "user" && !isResult) all.push({ said: words || undefined, sql: undefined, askedBack: false });
    const sql =
      role === "bot"
        ? sqlIn([content, message.additional_kwargs, message.function_call, message.tool_calls])
        : undefined;
    if (sql !== undefined && all.length === 0) all.push({ said: undefined, sql, askedBack: false });
    const last = all.at(-1);
    if (last && sql !== undefined) last.sql = sql;
    if (last && role === "bot") last.askedBack = last.sql === undefined && asksBack(words);
  }
  return all;
}

export function lastExchange(turns: readonly Turn[]): Exchange | undefined {
  const earlier = saidIn(turns);
  const last = earlier.pop();
  return last && { ...last, question: asQuestion(last.said), earlier, amongOthers: earlier.length > 0 };
}

/** The turns in a field that holds a history: a chat, pairs of a question and its answer, or turns as Metamend sends them. */
export function historyIn(name: string, value: unknown): Said[] | undefined {
  if (!/history/i.test(name) || !Array.isArray(value)) return undefined;
  const chat = chatOf(value);
  if (chat) return saidIn(chat);
  const replied = (said: unknown, reply: unknown): Said[] =>
    typeof said === "string" ? [{ said, sql: sqlIn(reply), askedBack: asksBackIn(reply) }] : [];
  const all = value.flatMap((item, i) => {
    if (!isRecord(item)) return Array.isArray(item) ? replied(item[0], item[1]) : [];
    // After a question back, the user's reply stands for the question.
    const before: unknown = value[i - 1];
    const told = isRecord(before) && before.question === item.question ? before.clarification : undefined;
    const next: unknown = value[i + 1];
    const waits = !(isRecord(next) && next.question === item.question);
    return [...replied(told ?? askedIn(item)?.question, item), ...(waits ? replied(item.clarification, null) : [])];
  });
  return all.length > 0 ? all : undefined;
}

/** Whether a call's output, of any shape, has no query and puts a question to the user. */
export function asksBackIn(output: unknown): boolean {
  const asks = (value: unknown): boolean => {
    if (typeof value === "string") return asksBack(value);
    const message = chatOf(value)?.at(-1) ?? turnOf(value);
    if (message) return message.role === "bot" && asks(message.message.content ?? message.message.parts);
    if (Array.isArray(value)) return value.some(asks);
    // An output may repeat the question, or suggest others.
    const isReply = (name: string): boolean =>
      rankOf("reply", name) >= 0 || /^(text|content|messages?|choices|result|generations)$/.test(name);
    return isRecord(value) && Object.entries(value).some(([name, item]) => isReply(name) && asks(item));
  };
  return sqlIn(output) === undefined && asks(output);
}

/** Neither SQL, nor JSON that was cut short. */
export function asQuestion(value: unknown): string | undefined {
  const text = typeof value === "string" ? value.trim() : "";
  return /\p{L}/u.test(text) && !/^"?[{[]\s*\\?["'{[]/.test(text) && !isSqlText(text) ? text : undefined;
}

/** What a program was shown beside the question. It has other questions, and other queries. */
const BACKGROUND = /context|document|example|similar|schema|table_?info|history|system|instruction|thinking/i;

/** What a call's input asks. Its output answers the last question of a chat, and no earlier one. */
export function askedIn(input: unknown): Exchange | undefined {
  const chat = chatOf(input) ?? chatOf([input]);
  if (chat) return lastExchange(chat);
  if (typeof input !== "object" || input === null) {
    const question = asQuestion(input);
    const said = question ?? shortReply(input);
    return said === undefined
      ? undefined
      : { question, said, sql: undefined, askedBack: false, earlier: [], amongOthers: false };
  }
  const fields = Object.entries(input).filter(([name]) => !BACKGROUND.test(name));
  const named = fields
    .filter(([name]) => rankOf("question", name) >= 0)
    .sort(([a], [b]) => rankOf("question", a) - rankOf("question", b));
  const nested = fields.filter(([, value]) => isRecord(value) || chatOf(value));
  // Langfuse's decorator records a call as its args and kwargs.
  const only = "args" in input ? [input.args].flat() : fields.length === 1 ? [fields[0]?.[1]] : [];
  let reply: Exchange | undefined;
  for (const value of new Set([...[...named, ...nested].map(([, item]) => item), ...only])) {
    const found = askedIn(value);
    if (found === undefined) continue;
    const history = Object.entries(input).flatMap(([name, item]) => historyIn(name, item) ?? []);
    const earlier = [...history, ...found.earlier];
    const whole = { ...found, earlier, amongOthers: earlier.length > 0 };
    if (found.question !== undefined) return whole;
    reply ??= whole;
  }
  return reply;
}

/** No question, and yet an answer to one, such as a year. */
export function shortReply(value: unknown): string | undefined {
  const text = ["string", "number", "bigint"].includes(typeof value) ? String(value).trim() : "";
  return /^[\d\s.,/%-]{1,30}$/.test(text) ? text : undefined;
}

/** The text that has the query, in a call's output of any shape. */
export function sqlIn(output: unknown): string | undefined {
  let best: { text: string; rank: number } | undefined;
  const offer = (text: string | undefined, name: string): void => {
    if (text === undefined || !/\bselect\b|^\s*from\s/i.test(text)) return;
    const isQuery = isSqlText(text);
    if (!isQuery && !/```|SELECT\s|:\s*select\s|\n\s*select\s/.test(text)) return;
    const rank = rankOf("sql", name, "sure") >= 0 ? 2 : Number(isQuery);
    if (rank >= (best?.rank ?? 0)) best = { text, rank };
  };
  const search = (value: unknown, name: string, listed: boolean): void => {
    const chat = chatOf(value);
    if (chat) offer(saidIn(chat).at(-1)?.sql, name);
    else if (typeof value === "string") offer(value, name);
    else if (Array.isArray(value)) for (const item of value) search(item, name, true);
    // Questions in a list were retrieved as examples.
    else if (isRecord(value) && !(listed && "question" in value))
      for (const [key, item] of Object.entries(value))
        if (!BACKGROUND.test(key) && !/prompt/i.test(key)) search(item, key, false);
  };
  search(output, "", false);
  return best?.text.trim();
}
