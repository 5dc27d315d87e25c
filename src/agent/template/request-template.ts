import { randomUUID } from "node:crypto";
import { z } from "zod";
import { isRecord } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import { capitalise, likelyMeant, list } from "../../core/prose.js";
import type { Dialect } from "../../core/schema.js";
import { parseYaml } from "../../io/formats/data-file.js";
import type { Turn } from "../agent.js";
import { type ChatMessage, chatMessages } from "./chat-messages.js";

/** The body of a request as JSON data, with placeholders in its texts. */
export type RequestTemplate = Readonly<Record<string, unknown>> | readonly unknown[];

const PLACEHOLDERS = ["question", "context", "dialect", "catalog_url", "history", "messages", "request_id"] as const;
type Placeholder = (typeof PLACEHOLDERS)[number];

const PLACEHOLDER = /\{\{\s*([\w.-]+)\s*\}\}/;
/** What YAML makes of a placeholder without quotes: a map whose only key is a map. */
const UNQUOTED = /^\{\s*([\w.-]+)\s*\}$/;

const shown = (name: string): string => `{{${name}}}`;
const invalid = (problem: string): InputError => new InputError("invalid_template", problem);

/** Takes data, or the same as JSON or YAML text. */
export const requestTemplate: z.ZodType<RequestTemplate> = z.unknown().transform((given, context) => {
  try {
    return checked(asJson(typeof given === "string" ? parseYaml("line", given).value : given));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    context.addIssue(error.problem.replace(/^line:(?=\d)/, "line ").replace(/^line: |\.$/g, ""));
    return z.NEVER;
  }
});

function asJson(value: unknown): unknown {
  if (typeof value === "bigint" || typeof value === "number") {
    if (Math.abs(Number(value)) <= Number.MAX_SAFE_INTEGER) return Number(value);
    throw invalid(`the number ${value} cannot be sent exactly. Put it in quotes.`);
  }
  if (Array.isArray(value)) return value.map(asJson);
  if (!isRecord(value)) return value ?? null;
  const entries = Object.entries(value);
  const [, unquoted] = (entries.length === 1 && UNQUOTED.exec(entries[0]?.[0] ?? "")) || [];
  if (unquoted) return shown(unquoted);
  const key = Object.keys(value).find((name) => PLACEHOLDER.test(name));
  if (key) throw invalid(`"${key}" is a field's name, and a placeholder can only stand in a value.`);
  return Object.fromEntries(entries.map(([name, item]) => [name, asJson(item)]));
}

function checked(template: unknown): RequestTemplate {
  if (!isRecord(template) && !Array.isArray(template))
    throw invalid('expected JSON or YAML data, such as {"query": "{{question}}"}.');
  const unknown = namesIn(template).find((name) => !PLACEHOLDERS.some((known) => known === name));
  if (unknown !== undefined) {
    const meant = likelyMeant(unknown, PLACEHOLDERS);
    const instead = meant ? `You may mean ${shown(meant)}` : `They are ${list(PLACEHOLDERS.map(shown))}`;
    throw invalid(`${shown(unknown)} is not a placeholder. ${instead}.`);
  }
  if (!hasPlace(template, "question", "messages"))
    throw invalid("it has no place for the question. Put {{question}} or {{messages}} in it.");
  if (isRecord(template) && template.stream === true) throw invalid('a reply is read whole, so set "stream" to false.');
  return template;
}

/** Every text among a template's values. */
export function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

function namesIn(template: unknown): string[] {
  return textsIn(template).flatMap((text) => text.split(PLACEHOLDER).filter((_, i) => i % 2 === 1));
}

/** Whether the template has any of these placeholders. */
export function hasPlace(template: RequestTemplate, ...names: readonly Placeholder[]): boolean {
  const own = namesIn(template);
  return names.some((name) => own.includes(name));
}

export interface Asked {
  readonly question: string;
  readonly dialect: Dialect;
  readonly context: string;
  readonly catalogUrl: string | undefined;
  readonly history?: readonly Turn[] | undefined;
}

const transcript = (messages: readonly ChatMessage[]): string =>
  messages.map(({ role, content }) => `${capitalise(role)}: ${content}`).join("\n");

/**
 * The body of one request. `expand` gets the template's own words alone, and each text is read once, so neither a
 * question nor a variable's value is ever taken for a placeholder or a variable.
 */
export function fill(template: RequestTemplate, asked: Asked, expand: (text: string) => string): unknown {
  const { question, dialect, context, catalogUrl = null, history = [] } = asked;
  const messages = chatMessages(history, question);
  const plain = { question, context, dialect, catalog_url: catalogUrl, request_id: randomUUID() };
  const values: Record<string, unknown> = { ...plain, history, messages };
  const words: Record<string, string | null> = {
    ...plain,
    history: transcript(chatMessages(history)),
    messages: transcript(messages),
  };
  const filled = (value: unknown): unknown => {
    // A list that stands as an item of another gives its own items.
    if (Array.isArray(value))
      return value.flatMap((item) => (typeof item === "string" ? filled(item) : [filled(item)]));
    if (isRecord(value)) return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, filled(item)]));
    if (typeof value !== "string") return value;
    const parts = value.split(PLACEHOLDER);
    if (parts.length === 3 && parts[0] === "" && parts[2] === "") return values[parts[1] ?? ""];
    return parts.map((part, i) => (i % 2 === 0 ? expand(part) : (words[part] ?? ""))).join("");
  };
  return filled(template);
}
