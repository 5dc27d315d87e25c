import { is, nameOf, type Token } from "../../sql/tokens.js";
import { type Cursor, NotUnderstood } from "./cursor.js";

/** These change nothing that a query can name or read. */
const HARMLESS = `begin|start transaction|commit|end|savepoint|release|set|pragma|analyze|vacuum|reindex|checkpoint|lock
  |unlock tables|unlock table|comment on|create index|create unique index|drop index|alter sequence|create schema
  |create sequence|create type|create extension|refresh materialized view`.split(/\s*\|/);
const VERBS = ["alter", "drop", "rename", "truncate", "create", "delete", "update", "insert"];
/** What tools call to move a sequence on. Any other function could do anything. */
const SEQUENCE_CALLS = ["setval", "pg_get_serial_sequence", "coalesce", "greatest", "max", "select"];
/** What mysqldump puts in comments that the server runs. */
const DUMP_COMMENT =
  /^\/\*m?!\d*\s*(?:set\s(?![\s\S]*\b(?:alter|drop|delete|truncate|update|statement)\b)[^;(]*|alter table \S+ (?:dis|en)able keys\s*|\\- enable the sandbox mode\s*)\*\/$/i;

export function isDumpSetting(tokens: readonly Token[], source: string): boolean {
  return tokens.every((token) => is(token, "/*!") && DUMP_COMMENT.test(source.slice(token.start, token.end)));
}

/** The cursor is left where it was unless the statement is harmless. */
export function takesHarmless(statement: Cursor): boolean {
  if (statement.takes("grant", "alter default privileges")) {
    // Privileges are named like verbs.
    statement.until("to", "from");
  } else if (statement.takes("alter index")) {
    statement.takes("if exists");
    statement.table();
    statement.takes("rename to");
  } else if (statement.takes("alter type", "alter schema")) {
    statement.table();
    if (!statement.takes("add value", "owner to")) throw new NotUnderstood();
  } else if (statement.sees("select setval (", "select pg_catalog . setval (")) {
    const { rest } = statement;
    if (rest.some((token, i) => is(rest[i + 1], "(") && !SEQUENCE_CALLS.includes(nameOf(token) ?? "select")))
      throw new NotUnderstood();
  } else if (!statement.takes(...HARMLESS)) return false;
  checkAlone(statement);
  return true;
}

/** A verb in what is left may start a second statement that lacks its semicolon. */
export function checkAlone(statement: Cursor): void {
  if (statement.has(...VERBS, "writable_schema")) throw new NotUnderstood();
}
