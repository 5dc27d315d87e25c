import { unique } from "../core/collections.js";
import { shorten } from "../core/prose.js";
import type { Action } from "./audit-events.js";
import { sql } from "./kysely.js";
import type { Store } from "./store.js";
import type { Tables } from "./tables.js";

/** The proposal has the whole of a longer text. */
const MAX_TEXT = 2000;
/** A database takes only so many conditions. */
const MAX_WORDS = 50;

/** An entry holds its own copy of what it is about, since that may later be changed or deleted. It holds no secret. */
export interface AuditEntry {
  readonly at: string;
  readonly actor: string;
  readonly action: Action;
  /** The id of what it happened to, or empty where that has none. */
  readonly subject: string;
  /** The same as a person knows it: a column, a term, an email address, a token's or a suite's name. */
  readonly target: string;
  readonly table: string | null;
  /** The words that it is about. */
  readonly text: string | null;
  /** Why, as a person gave it. */
  readonly reason: string | null;
  readonly detail: string;
}

export type AuditEvent = Pick<AuditEntry, "actor" | "action" | "target"> & Partial<Omit<AuditEntry, "at">>;

export interface AuditFilter {
  readonly subject?: string | undefined;
  /** Each must be in some field. */
  readonly words?: string | undefined;
  /** Also gives what their tokens did. */
  readonly person?: string | undefined;
  readonly actions?: readonly Action[] | undefined;
  readonly table?: string | undefined;
}

/** The only way into the audit log. Call it in the transaction of what it records. */
export async function audit(store: Store, event: AuditEvent): Promise<void> {
  const {
    actor,
    action,
    target,
    subject = "",
    table = null,
    text: whole,
    reason = null,
    detail = "",
  } = storable(event);
  const text = whole ? shorten(whole, MAX_TEXT) : null;
  const row = { actor, action, subject, target, table_name: table, text, reason, detail };
  const stamp = { number: await store.takeNumbers(1), created_at: new Date().toISOString() };
  await store.insert("audit", [{ ...stamp, ...row, words: searchWords(row) }]);
}

export function searchWords(row: Omit<Tables["audit"], "workspace_id" | "number" | "created_at" | "words">): string {
  const { actor, action, subject, target, table_name, text, reason, detail } = row;
  return [actor, action, subject, target, table_name, text, reason, detail].join(" ").toLowerCase();
}

/** Newest first. */
export async function readAudit(store: Store, filter: AuditFilter, limit: number, offset = 0): Promise<AuditEntry[]> {
  const { subject, words = "", person, actions, table } = storable(filter);
  let entries = store.select("audit", { subject, action: actions });
  for (const word of unique(words.toLowerCase().split(/\s+/)).filter(Boolean).slice(0, MAX_WORDS))
    entries = entries.where(like("words", `%${literally(word)}%`));
  if (person)
    entries = entries.where((row) =>
      row.or([row("actor", "=", person), like("actor", `${literally(person)} (token %`)]),
    );
  if (table) entries = entries.where(sql<boolean>`lower(table_name) = lower(${table})`);
  return entries
    .select(["created_at as at", "actor", "action", "subject", "target", "table_name as table"])
    .select(["text", "reason", "detail"])
    .$narrowType<{ action: Action }>()
    .orderBy("number", "desc")
    .limit(limit)
    .offset(offset)
    .execute();
}

/** The actors and the tables that the log has, to filter it by. */
export async function auditChoices(store: Store): Promise<{ people: string[]; tables: string[] }> {
  const rows = await store.select("audit").select(["actor", "table_name"]).distinct().execute();
  return {
    people: unique(rows.map(({ actor }) => actor)).sort(),
    tables: unique(rows.flatMap(({ table_name }) => table_name || [])).sort(),
  };
}

function like(column: "words" | "actor", pattern: string) {
  return sql<boolean>`${sql.ref(column)} LIKE ${pattern} ESCAPE '!'`;
}

function literally(text: string): string {
  return text.replace(/[!%_]/g, "!$&");
}

/** Postgres takes no NUL in a text. */
function storable<T extends object>(fields: T): T {
  const safe = (value: unknown): unknown => (typeof value === "string" ? value.replaceAll("\0", "\uFFFD") : value);
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, safe(value)])) as T;
}
