import { basename, extname } from "node:path";
import { isRecord } from "../../../core/collections.js";
import type { InputError } from "../../../core/errors.js";
import { quotedList } from "../../../core/prose.js";
import { fileError } from "../../../io/files/file-error.js";
import { decodeText, readBytes, type SizeLimit } from "../../../io/files/text-file.js";
import { fieldKey } from "../../../io/formats/csv-table.js";
import { visitTextRecords } from "../../../io/formats/records.js";
import type { SqlSource } from "./trusted-sql.js";

/** A path, or a file that was uploaded. The end of its name says which format it has. */
export type QueryLog = string | { readonly name: string; readonly content: Uint8Array | string };

/** What the exports of warehouses, proxies and BI tools call a statement. An example with its values comes first. */
const TEXT = `query_text query_sample_text statement_text sql_text query_sql_text querytxt query_string native_query
  executed_query sql_query sql query statement digest_text argument text message`.split(/\s+/);
const STATUS = ["execution_status", "query_status", "status", "state"];
const ERROR = ["error_message", "error_code", "error_result", "exception", "error"];
const CLIENT = ["application_name", "client_application", "query_tag"];
const KEYS = new Set([...TEXT, ...STATUS, ...ERROR, ...CLIENT].map(fieldKey));

const SCRIPTS = [".sql", ".txt"];
const EXPORTS = [".csv", ".tsv", ".json", ".jsonl", ".ndjson"];
/** What a Postgres log puts before a statement. */
const LOGGED = /^(duration: [\d.]+ ms\s+)?(statement|execute [^:\n]{0,100}): /;
/** A line for psql or sqlcmd, which ends the statement before it. */
const FOR_CLIENT = /^[ \t]*(\\[a-z].*|GO)$/gim;

/** Refuses a log that is too large or of another format at once. Its statements are read when they are asked for. */
export function openLog(log: QueryLog, limit: SizeLimit): SqlSource {
  const path = typeof log === "string" ? log : log.name;
  const extension = extname(path).toLowerCase();
  const bytes = typeof log === "string" ? readBytes(log, limit) : Buffer.from(log.content);
  if (bytes.length > limit.megabytes * 2 ** 20)
    throw fileError(path, null, `the file is larger than ${limit.megabytes} MB.`, "limit_exceeded", limit.advice);
  if (![...SCRIPTS, ...EXPORTS].includes(extension))
    throw fileError(path, null, "unknown format. The name of a query log must end in .sql, .csv, .json or .jsonl.");
  return {
    name: basename(path),
    visit(take, skip) {
      const text = decodeText(path, bytes);
      if (text.trim() === "") throw fileError(path, null, "the file is empty.");
      if (SCRIPTS.includes(extension)) take(text.replace(FOR_CLIENT, ";"));
      else visitExport(path, text, take, skip);
    },
  };
}

function visitExport(path: string, text: string, ...[take, skip]: Parameters<SqlSource["visit"]>): void {
  let found = false;
  let first: string[] | undefined;
  let badLine: InputError | undefined;
  const format = {
    listKey: null,
    headerNames: TEXT,
    isRead: (name: string) => KEYS.has(fieldKey(name)),
    onBadLine(error: InputError) {
      badLine ??= error;
      skip("unreadable");
    },
  };
  visitTextRecords(path, text, format, ({ value }) => {
    const fields = fieldsOf(value);
    const cells = (names: readonly string[]): unknown[] => names.flatMap((name) => fields.get(fieldKey(name)) ?? []);
    // `query` is a number in some exports, and a table of an error log has words in `message`.
    const texts = cells(TEXT).filter((cell): cell is string => typeof cell === "string" && /\p{L}\W+[\w*]/u.test(cell));
    const sql = texts.find((cell) => !cell.endsWith("...")) ?? texts[0];
    first ??= Object.keys(value);
    found ||= sql !== undefined;
    if (sql === undefined) skip("other");
    else if (cells(CLIENT).includes("metamend")) skip("own");
    else if (cells(STATUS).some((cell) => /fail|error|abort|cancel/i.test(String(cell))) || cells(ERROR).some(isError))
      skip("failed");
    else take(sql.replace(LOGGED, ""));
  });
  if (found) return;
  if (!first) throw badLine ?? fileError(path, null, "the log has no records.");
  // A log may have its statements as keys, and this message may be stored.
  const has = quotedList(first.filter((name) => /^\w{1,40}$/.test(name)).slice(0, 12)) || "no field with a plain name";
  throw fileError(path, null, `no field holds a statement. It has ${has}. Name the one with the SQL "query_text".`);
}

/** A record's own fields win over those of the objects in it, as a job's `configuration.query.query` is. */
function fieldsOf(record: Readonly<Record<string, unknown>>): Map<string, unknown> {
  const [fields, objects] = [new Map<string, unknown>(), [record]];
  for (const object of objects)
    for (const [name, value] of Object.entries(object)) {
      const key = fieldKey(name);
      if (isRecord(value)) objects.push(value);
      if (KEYS.has(key) && !fields.has(key) && !(isRecord(value) && /query|statement/.test(key)))
        fields.set(key, value);
    }
  return fields;
}

function isError(cell: unknown): boolean {
  return !/^(0*|null|none|false|nan|n\/a|\\N|-)$/i.test(String(cell).trim());
}
