import { tableName } from "../../core/names.js";
import { mysql } from "../../sql/dialects/mysql.js";
import { type Edit, splice } from "../../sql/syntax/tree.js";
import { is, split, type Token, tokenize } from "../../sql/tokens.js";
import type { Ask } from "../comments.js";

// Only MODIFY sets a column's comment, and it drops whatever it does not restate. SHOW CREATE TABLE has nearly all of
// that. What it rounds, garbles or leaves out is asked for apart.

const { quote } = mysql;

export interface Declared {
  /** Quoted, with its database. */
  readonly name: string;
  readonly sql: string;
  /** Each column's tokens, from its name on. */
  readonly columns: ReadonlyMap<string, readonly Token[]>;
  readonly collation: string | undefined;
  readonly versioned: boolean;
  readonly sequence: boolean;
  /** The reference system of each geometry that has one, which MariaDB does not show. */
  readonly systems: ReadonlyMap<string | null, string | null>;
}

export function literal(value: string): string {
  // The command-line client would drop a carriage return, and on Windows stop at a Ctrl-Z.
  return quote.literal({ type: "text", value }).replaceAll("\r", "\\r").replaceAll("\x1a", "\\Z");
}

export async function readDeclared(path: readonly string[], ask: Ask, mariaDb: boolean): Promise<Declared> {
  const name = quote.table(tableName(path));
  const sql = (await ask(`SHOW CREATE TABLE ${name}`))[0]?.[1] ?? "";
  // A word such as `_utf8mb4` stays apart from its string, and a versioned comment is one token.
  const tokens = tokenize(sql, "mysql");
  const [open, close] = [
    tokens.findIndex((one) => is(one, "(")),
    tokens.findIndex((one) => is(one, ")") && !one.depth),
  ];
  const options = tokens.slice(close);
  const at = (word: string): number => options.findIndex((one) => is(one, word));
  const [database = "", table = ""] = path;
  const systems = mariaDb
    ? await ask(`SELECT G_GEOMETRY_COLUMN, SRID FROM information_schema.GEOMETRY_COLUMNS
        WHERE G_TABLE_SCHEMA = ${literal(database)} AND BINARY G_TABLE_NAME = ${literal(table)} AND SRID > 0`)
    : [];
  return {
    name,
    sql,
    columns: new Map(
      split(tokens.slice(open + 1, close), ",", 1).flatMap((own) =>
        own[0]?.kind === "quoted" ? [[own[0].value, own] as const] : [],
      ),
    ),
    collation: at("collate") < 0 ? undefined : options[at("collate") + 2]?.value,
    versioned: at("versioning") >= 0,
    sequence: at("sequence") >= 0,
    systems: new Map(systems.map(([column = null, id = null]) => [column, id])),
  };
}

/** The MODIFY that gives the column this comment and leaves it otherwise as it is, or why there is none. */
export async function restate(
  table: Declared,
  column: string,
  text: string,
  ask: Ask,
): Promise<{ sql: string; copies?: boolean } | { why: string }> {
  const tokens = table.columns.get(column) ?? [];
  const [name, type, last] = [tokens[0], tokens[1], tokens.at(-1)];
  if (!name || !type || !last || table.sequence) return { why: "The server does not let this column be altered." };
  /** One of the definition's own words, and the token after it. */
  const clause = (word: string): Token[] => {
    const at = tokens.findIndex((one) => one.depth === 1 && is(one, word));
    return at < 0 ? [] : tokens.slice(at, at + 2);
  };
  const edits: Edit[] = [];
  const insert = (at: number, words: string): number => edits.push({ start: at, end: at, text: words });
  const remove = ([word, value]: Token[]): unknown =>
    word && value && edits.push({ start: word.start - 1, end: value.end, text: "" });

  const system = table.systems.get(column);
  if (system) insert(type.end, ` REF_SYSTEM_ID=${Number(system)}`);
  // MySQL shows a collation that the column only inherits, and would take it for the column's own.
  if (clause("character").length === 0 && clause("collate")[1]?.value === table.collation) remove(clause("collate"));
  const [, shown] = clause("default");
  const exact = shown && (await exactDefault(table, tokens.slice(tokens.indexOf(shown)), type, column, ask));
  if (exact) edits.push(exact);

  const [old, oldText] = clause("comment");
  const garbled = is(type, "enum", "set") ? /[?\uFFFD]/ : /\?{4}|\uFFFD/;
  const isGarbled = (token: Token, i: number): boolean =>
    garbled.test(token.value) ||
    (/^_(?!utf8)/.test(tokens[i - 1]?.value ?? "") && /\P{ASCII}|\\x|\?/u.test(token.value));
  if (
    tokens.some((one, i) => one.kind === "string" && one !== oldText && !(exact && one === shown) && isGarbled(one, i))
  )
    return { why: 'Its definition must be restated, and has a character that the server may be showing as "?".' };

  const comment = ` COMMENT ${literal(text)}`;
  const [check] = clause("check");
  if (old && oldText) edits.push({ start: old.start - 1, end: oldText.end, text: comment });
  else insert(check ? check.start - 1 : last.end, comment);
  const copies = check !== undefined || tokens.some((one) => one.depth === 1 && is(one, "stored"));
  return { sql: `MODIFY ${splice(table.sql.slice(0, last.end), edits).slice(name.start)}`, copies };
}

/** A FLOAT's default is shown to six digits, and MariaDB shows a string's in a character set that may lack part of it. */
async function exactDefault(
  table: Declared,
  [first, second]: readonly Token[],
  type: Token,
  column: string,
  ask: Ask,
): Promise<Edit | undefined> {
  const shown = is(first, "-") ? second : first;
  if (!first || !shown || !["string", "number"].includes(shown.kind)) return undefined;
  const read = async (value: (sql: string) => string): Promise<string | null | undefined> =>
    (
      await ask(
        `SELECT ${value(`DEFAULT(t.${quote.name(column)})`)} FROM (SELECT 1) one LEFT JOIN ${table.name} t ON FALSE`,
      )
    )[0]?.[0];
  const place = { start: first.start, end: shown.end };
  if (is(type, "float")) {
    const value = await read((sql) => `${sql} + 0e0`);
    return value && Math.abs(Number(value)) !== Math.abs(Math.fround(Number(shown.value)))
      ? { ...place, text: value }
      : undefined;
  }
  if (!is(type, "char", "varchar", "binary", "varbinary") || !/[?\uFFFD]/.test(shown.value)) return undefined;
  const bytes = await read((sql) => `HEX(${sql})`);
  return bytes ? { ...place, text: `0x${bytes}` } : undefined;
}
