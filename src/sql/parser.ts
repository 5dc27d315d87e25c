import type { Dialect } from "../core/schema.js";
import { QUOTING, type Quoting } from "./quote.js";
import { at, isQuery, type Node, nodesIn } from "./tree.js";

/** The only door to the SQL parser, which is pre-1.0. */
export interface Parser {
  readonly dialect: Dialect;
  readonly quote: Quoting;
  /** Undefined for anything but one query that it can read. That is a normal result, and says nothing of validity. */
  parse(sql: string): Node | undefined;
  /** For SQL that Metamend wrote itself. */
  expression(sql: string): Node;
  write(node: Node): string;
}

export class UnreadableSql extends Error {}

/** Loads the parser on first use: it takes half a second and 200 MB. */
export async function loadParser(dialect: Dialect): Promise<Parser> {
  const sdk = await import("@polyglot-sql/sdk");
  const { DuckDB, SQLite, PostgreSQL, MySQL } = sdk.Dialect;
  const name = { duckdb: DuckDB, sqlite: SQLite, postgres: PostgreSQL, mysql: MySQL }[dialect];
  const parse = (sql: string): Node | undefined => {
    const statements = nodesIn(sdk.parse(sql, name).ast);
    return statements.length === 1 && isQuery(statements[0]) ? statements[0] : undefined;
  };
  return {
    dialect,
    quote: QUOTING[dialect],
    parse,
    expression(sql) {
      const [node] = nodesIn(at(parse(`SELECT ${sql}`), "select")?.expressions);
      if (!node) throw new UnreadableSql(sql);
      return node;
    },
    write(node) {
      const { sql, error } = sdk.generate([node], name);
      if (sql?.[0] === undefined) throw new UnreadableSql(error ?? "");
      return sql[0];
    },
  };
}
