import { groupBy } from "../../core/collections.js";
import { tablePath } from "../../core/names.js";
import { is, nameOf, type Token } from "../../sql/tokens.js";
import type { Located } from "../locate.js";
import { readActions } from "../migration/alter.js";
import { Cursor } from "../migration/cursor.js";
import type { Migration, Passage } from "../migration/read-migration.js";
import type { Step } from "../migration/step.js";
import { statementKey } from "../operation.js";
import type { PlanInput } from "./plan-input.js";

/** The first words of statements that have a role whatever follows. */
const OPENINGS = {
  frame: "begin|start transaction|commit|end|savepoint|release",
  setting: "set|pragma|use|lock|/*!|select set_config|select pg_catalog . set_config",
  type: "create type|create schema|create sequence|create extension",
  trimming: "create index|comment on",
  rows: "insert|update|delete",
} as const;
/** A review cannot say what these do to readers, but they change no row. */
const KEEP_ROWS = "create domain|drop type|drop domain|drop sequence".split("|");
const ROUTINES = ["create", "create or replace", "drop"].flatMap((verb) => [`${verb} function`, `${verb} trigger`]);
const VERBS = ["drop", "alter", "modify", "change", "rename"];

/** A statement of the migration, or one action of an ALTER TABLE, which a plan can run by itself. */
export interface Part {
  readonly passage: Passage;
  readonly role: keyof typeof OPENINGS | "table" | "column" | "widening" | "other" | "unread" | "unread-rows";
  /** Such as `ALTER TABLE t `, for an action. */
  readonly head: string;
  readonly sql: string;
  readonly tokens: readonly Token[];
  readonly steps: readonly Step[];
  /** The table that it alters or updates, by {@link lastName}. */
  readonly table?: string;
}

export function lastName(table: string): string {
  return tablePath(table).at(-1)?.toLowerCase() ?? "";
}

export function partsOf({ source, passages }: Migration, { engine, operations, unread }: PlanInput): Part[] {
  const unreadKeys = new Set(unread.map(statementKey));
  const byStatement = groupBy(operations, statementKey);
  return passages.flatMap((passage): Part | Part[] => {
    const { statement, tokens, steps } = passage;
    const cursor = new Cursor(tokens, source, engine.migrations);
    const whole = { passage, head: "", sql: textOf(tokens, source), tokens, steps };
    const opening = (Object.keys(OPENINGS) as (keyof typeof OPENINGS)[]).find((role) =>
      cursor.sees(...OPENINGS[role].split("|")),
    );
    if (unreadKeys.has(statementKey(statement)))
      return { ...whole, role: keepsRows(cursor, engine) ? "other" : opening === "rows" ? "unread-rows" : "unread" };
    if (cursor.sees("alter table")) return actionsOf(whole, cursor, source, byStatement.get(statementKey(statement)));
    if (cursor.takes("update")) return { ...whole, role: "rows", table: lastName(cursor.table()) };
    if (cursor.sees("alter type") && cursor.has("add value")) return { ...whole, role: "type" };
    // How long the session waits changes nothing that a statement means.
    if (opening === "setting" && /^set [\w ]*_timeout\b[^,]*$/i.test(whole.sql)) return { ...whole, role: "frame" };
    const [made] = steps;
    const isTable = made?.kind === "create" && !made.temporary && !made.passesRows;
    return { ...whole, role: opening ?? (isTable ? "table" : "other") };
  });
}

function keepsRows(cursor: Cursor, { migrations }: PlanInput["engine"]): boolean {
  const rest = cursor.ahead(2);
  if (rest.has("cascade", "begin", "alter", "drop", "create", "truncate", "delete from", "insert into")) return false;
  if (cursor.sees("alter type")) return rest.has("rename to") && !rest.has("update");
  if (cursor.sees(...KEEP_ROWS)) return !rest.has("update");
  return migrations.quotesRoutines === true && cursor.sees(...ROUTINES);
}

function actionsOf(
  whole: Omit<Part, "role">,
  cursor: Cursor,
  source: string,
  operations: readonly Located[] = [],
): Part[] {
  for (const phrase of ["alter table", "if exists", "only"]) cursor.takes(phrase);
  const name = cursor.table();
  const head = `${textOf(whole.tokens.slice(0, -cursor.rest.length), source)} `;
  const actions = cursor.ahead().parts();
  // A verb may be said once for a list, and options such as ALGORITHM hold for the whole statement.
  const splits = actions.length > 1 && actions.every((action) => action.sees("add", ...VERBS));
  return (splits ? actions : [cursor]).map((action) => {
    const steps = splits ? readActions(action.ahead(), name) : whole.steps;
    const own = operations.filter(({ column }) =>
      steps.some((step) => step.column?.toLowerCase() === column?.toLowerCase()),
    );
    const only = (kind: Step["kind"]): boolean => steps.length > 0 && steps.every((step) => step.kind === kind);
    // A key may need the removal of the old one in the same statement.
    const adds = only("add-column") && !action.has(...VERBS, "primary key", "auto_increment");
    const widens = only("change-type") && own.length > 0 && own.every((operation) => operation.widens);
    const tokens = adds && own.some(({ required }) => required) ? allowingNull(action.rest) : action.rest;
    const role = adds ? "column" : widens ? "widening" : "other";
    return { ...whole, role, head, sql: textOf(tokens, source), tokens, steps, table: lastName(name) };
  });
}

function allowingNull(tokens: readonly Token[]): Token[] {
  const starts = (i: number): boolean => tokens[i]?.depth === 0 && is(tokens[i], "not") && is(tokens[i + 1], "null");
  return tokens.filter((_, i) => !starts(i) && !starts(i - 1));
}

/** Without its comments, since a report may put it on one line. */
function textOf(tokens: readonly Token[], source: string): string {
  return tokens
    .map(({ start, end }, i) => {
      const gap = source.slice(tokens[i - 1]?.end ?? start, start);
      return (gap.trim() === "" ? gap : " ") + source.slice(start, end);
    })
    .join("");
}

/** Each name in it, in lower case. A string may hold one too, as in `nextval('ids')`. */
export function namesOf({ tokens, table }: Pick<Part, "tokens" | "table">): Set<string> {
  const names = tokens.flatMap((token) => nameOf(token) ?? (token.kind === "string" ? lastName(token.value) : []));
  return new Set(table === undefined ? names : [table, ...names]);
}
