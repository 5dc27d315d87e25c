import type { IncomingMessage } from "node:http";
import querystring from "node:querystring";
import { pipeline } from "node:stream/promises";
import busboy from "busboy";
import { capitalise } from "../../core/prose.js";
import type { Form } from "../../server/connections/connections.js";
import { isId } from "../links.js";

/** The fields that hide what is typed into them. A test holds the templates to this list. */
export const SECRET_FIELDS: readonly string[] = ["password", "current", "key", "token", "value", "url", "webhook"];

/** A field that was sent twice, or as anything but text, counts as not sent. */
export function textFields(given: unknown): Form {
  const entries = typeof given === "object" && given !== null ? Object.entries(given) : [];
  return Object.fromEntries(
    entries.flatMap(([name, value]) => (typeof value === "string" ? [[name, value.replace(/\r\n/g, "\n")]] : [])),
  );
}

/** The text of a form whose files are not wanted, as far as it arrives. */
export async function fieldsBesideFiles(request: IncomingMessage): Promise<Form> {
  const fields = new Map<string, string>();
  try {
    const parser = busboy({ headers: request.headers, limits: { files: 0, fields: 50 } });
    await pipeline(
      request,
      parser.on("field", (name, value) => fields.set(name, value)),
    );
  } catch {
    // The form is being refused already, for a better reason.
  }
  return textFields(Object.fromEntries(fields));
}

export interface Typed {
  /** The field's. */
  readonly name: string;
  readonly label: string;
  readonly text: string;
}

/** What a person would be sorry to lose: no secret, and nothing that the page filled in, as it does all of a `_button`. */
export function typedText(form: Form): Typed[] {
  return Object.entries(form._button ? {} : form).flatMap(([name, text = ""]) => {
    // A field such as `box:R` is one of many, and is about what follows the colon.
    const about = /^\w+:(.+)/.exec(name)?.[1];
    if (about && text.trim() !== "") return { name, label: querystring.unescape(about), text };
    const ours = ["_csrf", "id"].includes(name) || /^(digest|revision)/.test(name) || text === "on" || isId(text);
    if (ours || SECRET_FIELDS.includes(name) || text.trim() === "") return [];
    const words = name.replace(/[A-Z]/g, " $&").replace(/[\W_\d]+/g, " ");
    return {
      name,
      label: capitalise(words.trim().toLowerCase()).replace(/\b(sql|url)\b/gi, (s) => s.toUpperCase()),
      text,
    };
  });
}

/** Where a page has several forms, each has its own, such as `revision-agent`. */
export function revisionField(form: Form): string {
  return Object.keys(form).find((name) => name.startsWith("revision")) ?? "revision";
}

/** The revision of what the form showed. */
export function revisionIn(form: Form): string | undefined {
  return form[revisionField(form)];
}

export function holdsSecret(form: Form): boolean {
  return SECRET_FIELDS.some((name) => form[name]);
}
