import type { z } from "zod";
import { replyPath } from "../../agent/template/reply-path.js";
import { hasPlace, requestTemplate } from "../../agent/template/request-template.js";
import { FieldError } from "../../core/errors.js";
import { capitalise } from "../../core/prose.js";

const MAX_CHARACTERS = 20_000;
const FIELDS = ["request", "sqlPath", "clarifyPath", "stepsPath", "usagePath"] as const;

/** An agent's own protocol, as a web user typed it. */
export type TypedTemplate = { readonly [Field in (typeof FIELDS)[number]]?: string };

function checked<T>(field: string, shape: z.ZodType<T>, text: string): T {
  if (text.length > MAX_CHARACTERS) throw new FieldError(field, "That is too long.");
  const { success, data, error } = shape.safeParse(text);
  if (success) return data;
  throw new FieldError(field, `${capitalise(error.issues[0]?.message ?? "")}.`);
}

/** Undefined where the agent speaks Metamend's protocol. */
export function readTemplate(form: Readonly<Record<string, string | undefined>>): TypedTemplate | undefined {
  const typed = FIELDS.flatMap((field) => {
    const text = form[field]?.replaceAll("\r\n", "\n").trimEnd();
    if (!text) return [];
    if (field !== "request") return [[field, checked(field, replyPath, text)]];
    if (hasPlace(checked(field, requestTemplate, text), "catalog_url"))
      throw new FieldError(
        field,
        "This server does not serve its catalog to your agent. Use {{context}} in place of {{catalog_url}}.",
      );
    return [[field, text]];
  });
  return typed.length > 0 ? Object.fromEntries(typed) : undefined;
}

/** `literal` gets each text once it has been read, since YAML and JSON have other ways to spell a dollar sign. */
export function templateSettings(typed: TypedTemplate, literal: (text: string) => string): object {
  const escaped = (_: string, value: unknown): unknown => (typeof value === "string" ? literal(value) : value);
  return {
    request: typed.request && JSON.parse(JSON.stringify(requestTemplate.parse(typed.request), escaped)),
    reply: { sql: typed.sqlPath, clarify: typed.clarifyPath, steps: typed.stepsPath, usage: typed.usagePath },
  };
}
