import { isRecord } from "../../core/collections.js";
import { isSqlText } from "../sql-text.js";
import { rankOf } from "./field-names.js";

/** A question and the bot's reply to it. */
export interface Exchange {
  readonly question: string | undefined;
  readonly sql: string | undefined;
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
export function exchangesOf(turns: readonly Turn[]): Exchange[] {
  const all: { question: string | undefined; sql: string | undefined }[] = [];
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
    if (role === "user" && !isResult)
      all.push({ question: asQuestion(texts.filter((text) => typeof text === "string").join("")), sql: undefined });
    const sql =
      role === "bot"
        ? sqlIn([content, message.additional_kwargs, message.function_call, message.tool_calls])
        : undefined;
    if (sql !== undefined && all.length === 0) all.push({ question: undefined, sql });
    const last = all.at(-1);
    if (last && sql !== undefined) last.sql = sql;
  }
  return all.map((exchange) => ({ ...exchange, amongOthers: all.length > 1 }));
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
  if (chat) return exchangesOf(chat).at(-1);
  if (typeof input !== "object" || input === null) {
    const question = asQuestion(input);
    return question === undefined ? undefined : { question, sql: undefined, amongOthers: false };
  }
  const fields = Object.entries(input).filter(([name]) => !BACKGROUND.test(name));
  const named = fields
    .filter(([name]) => rankOf("question", name) >= 0)
    .sort(([a], [b]) => rankOf("question", a) - rankOf("question", b));
  const nested = fields.filter(([, value]) => isRecord(value) || chatOf(value));
  // Langfuse's decorator records a call as its args and kwargs.
  const only = "args" in input ? [input.args].flat() : fields.length === 1 ? [fields[0]?.[1]] : [];
  for (const value of new Set([...[...named, ...nested].map(([, item]) => item), ...only])) {
    const found = askedIn(value);
    if (found?.question === undefined) continue;
    const follows = Object.entries(input).some(([name, item]) => /history/i.test(name) && chatOf(item));
    return { ...found, amongOthers: found.amongOthers || follows };
  }
  return undefined;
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
    if (chat) offer(exchangesOf(chat).at(-1)?.sql, name);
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
