import { connect } from "node:net";
import mysql, { type FieldPacket, type RowDataPacket } from "mysql2";
import { codeOf } from "../../core/errors.js";
import type { Value } from "../../core/values.js";
import { refuse } from "../guard.js";
import { definitionsFromRows, tablesFromRows } from "../schema-rows.js";
import { pastDeadline, type QueryLimits, type QueryResult, type WarehouseSchema } from "../warehouse.js";
import type { Address } from "./address.js";
import { CONNECT_SECONDS, type Connection, type Driver } from "./server-warehouse.js";

type Cell = null | string | number | Buffer;

/** Error numbers: MariaDB's deadline and MySQL's; a write; a shutdown, a kill or a full disk. */
const PAST_DEADLINE = [1969, 3024];
const WRITES = 1792;
const SERVER_FAULTS = [1021, 1053, 1317, 1927];
/** Errors in a query's own text that lie outside SQLSTATE class 42: an ambiguous name, a misplaced aggregate, collations. */
const IN_TEXT = [1052, 1111, 1267];

const SYSTEM = "('mysql', 'information_schema', 'performance_schema', 'sys')";
const inScope = (all: boolean): string => (all ? `TABLE_SCHEMA NOT IN ${SYSTEM}` : "TABLE_SCHEMA = DATABASE()");

class MysqlConnection implements Connection {
  usable = true;
  readonly #connection: mysql.Connection;
  #mariaDb = false;

  constructor({ host, port, user, password, database, tls, lookup }: Address, secure: boolean) {
    const { mode, ca, cert, key } = tls;
    this.#connection = mysql.createConnection({
      ...(host.startsWith("/") ? { socketPath: host } : { host, port }),
      ...(lookup && { stream: connect({ host, port, lookup, noDelay: true }) }),
      user,
      password,
      database,
      ...(secure && {
        ssl: { ca, cert, key, rejectUnauthorized: mode.startsWith("verify"), verifyIdentity: mode === "verify-full" },
      }),
      connectTimeout: CONNECT_SECONDS * 1000,
      supportBigNumbers: true,
      bigNumberStrings: true,
      dateStrings: true,
      jsonStrings: true,
      rowsAsArray: true,
      // The server may not ask for the client's files, and `count (*)` means what it does in the mysql client.
      flags: ["-LOCAL_FILES", "-IGNORE_SPACE"],
    });
    this.#connection.on("error", () => {
      this.usable = false;
    });
  }

  async open(): Promise<this> {
    try {
      const [version, modes] = (await this.#rows("SELECT VERSION(), @@SESSION.sql_mode"))[0] ?? [];
      this.#mariaDb = /mariadb/i.test(String(version));
      // The guard's lexer takes a backslash for an escape, so the server must too.
      const kept = String(modes)
        .split(",")
        .filter((mode) => mode !== "NO_BACKSLASH_ESCAPES");
      await this.#rows(`SET SESSION sql_mode = ${mysql.escape(kept.join(","))}`);
      // START TRANSACTION READ ONLY would not stop DDL. This does.
      await this.#rows("SET SESSION TRANSACTION READ ONLY");
      return this;
    } catch (error) {
      this.close();
      throw error;
    }
  }

  async query(sql: string, { seconds, rows }: QueryLimits): Promise<QueryResult> {
    const deadline = this.#mariaDb
      ? `max_statement_time = ${seconds}`
      : `max_execution_time = ${Math.ceil(seconds * 1000)}`;
    await this.#rows(`SET SESSION ${deadline}`);
    const started = performance.now();
    try {
      const result = await this.#stream(sql, rows);
      // SLEEP and BENCHMARK return a row when they are interrupted, and raise no error.
      return performance.now() - started >= seconds * 1000 ? pastDeadline(seconds) : result;
    } catch (error) {
      if (!(error instanceof Error && "sqlState" in error && "errno" in error) || "fatal" in error) throw error;
      const number = Number(error.errno);
      if (PAST_DEADLINE.includes(number)) return pastDeadline(seconds);
      if (SERVER_FAULTS.includes(number)) throw error;
      if (number === WRITES) return refuse("The statement writes.");
      const whileReading = !String(error.sqlState).startsWith("42") && !IN_TEXT.includes(number);
      return { ok: false, kind: "invalid", message: error.message, whileReading };
    }
  }

  #stream(sql: string, cap: number): Promise<QueryResult> {
    return new Promise((resolve, reject) => {
      let fields: readonly FieldPacket[] = [];
      const rows: Value[][] = [];
      const finish = (truncated: boolean): void => {
        this.#connection.off("error", reject);
        resolve({ ok: true, columns: fields.map(({ name }) => name), rows, truncated });
      };
      this.#connection.once("error", reject);
      this.#connection
        .query(sql)
        .on("fields", (given: FieldPacket[] | undefined) => {
          fields = given ?? [];
        })
        .on("result", (row: RowDataPacket) => {
          if (rows.length < cap) return void rows.push(fields.map((field, i) => toValue(row[i], field)));
          // The protocol has no way to skip the rest of a result, so the connection is given up.
          this.usable = false;
          this.#connection.pause();
          finish(true);
        })
        .on("error", reject)
        .on("end", () => finish(false));
    });
  }

  async schema(others: boolean): Promise<WarehouseSchema> {
    const database = (await this.#rows("SELECT DATABASE()"))[0]?.[0];
    const where = `WHERE ${inScope(others || database === null)}`;
    const tables = await this.#rows(
      `SELECT TABLE_SCHEMA, TABLE_NAME, TABLE_TYPE, TABLE_COMMENT FROM information_schema.TABLES ${where}`,
    );
    const columns = await this.#rows(`
      SELECT TABLE_SCHEMA, TABLE_NAME, COLUMN_NAME, COLUMN_TYPE, COLUMN_COMMENT FROM information_schema.COLUMNS ${where}
      ORDER BY TABLE_SCHEMA, BINARY TABLE_NAME, ORDINAL_POSITION`);
    const keys = await this.#rows(`
      SELECT TABLE_SCHEMA, TABLE_NAME, CONSTRAINT_NAME, COLUMN_NAME,
        REFERENCED_TABLE_SCHEMA, REFERENCED_TABLE_NAME, REFERENCED_COLUMN_NAME
      FROM information_schema.KEY_COLUMN_USAGE ${where} AND (CONSTRAINT_NAME = 'PRIMARY' OR REFERENCED_TABLE_NAME IS NOT NULL)
      ORDER BY CONSTRAINT_NAME, ORDINAL_POSITION`);
    // Joined here: on the server, information_schema compares table names in any case.
    const about = new Map(
      tables.map(([schema, table, type, comment]) => [
        `${schema}\0${table}`,
        type === "VIEW" ? ["view", ""] : ["table", comment],
      ]),
    );
    const rows = columns.map(([schema, table, ...column]) => [
      schema,
      table,
      ...(about.get(`${schema}\0${table}`) ?? ["table", ""]),
      ...column,
    ]);
    const definitions = [
      ...(await this.#rows(
        `SELECT 'view', TABLE_SCHEMA, TABLE_NAME, '', VIEW_DEFINITION FROM information_schema.VIEWS ${where}`,
      )),
      ...(await this.#rows(`
        SELECT 'generated', TABLE_SCHEMA, TABLE_NAME, COLUMN_NAME, GENERATION_EXPRESSION
        FROM information_schema.COLUMNS ${where} AND GENERATION_EXPRESSION <> ''`)),
      ...(await this.#rows(
        `SELECT 'routine', '', '', '', ROUTINE_NAME FROM information_schema.ROUTINES WHERE ROUTINE_SCHEMA NOT IN ${SYSTEM}`,
      )),
    ];
    const defaultSchema = database ? String(database) : null;
    return {
      ...definitionsFromRows(defaultSchema, definitions),
      tables: tablesFromRows(defaultSchema, rows, keys),
      defaultSchema,
      notes: [],
    };
  }

  async writeAccess(): Promise<string | null> {
    // A grant's line can end in a password hash, so only the privilege and its object are kept.
    const writing = /^GRANT .*?\b(ALL PRIVILEGES|INSERT|UPDATE|DELETE|CREATE|DROP|ALTER|FILE|SUPER)\b.*? ON (\S+) TO /;
    const [, privilege, object] =
      (await this.#rows("SHOW GRANTS")).map(([line]) => writing.exec(String(line))).find(Boolean) ?? [];
    return privilege ? `it has ${privilege} on ${object}` : null;
  }

  async cancel(other: this): Promise<void> {
    // The query may have ended by itself meanwhile.
    await this.#rows(`KILL QUERY ${Number(other.#connection.threadId)}`).catch(() => {});
  }

  close(): void {
    if (this.usable) this.#connection.end(() => {});
    this.usable = false;
    // `destroy` only half-closes the socket, which a paused connection would keep open for good.
    this.#connection.resume();
    setImmediate(() => this.#connection.destroy());
  }

  #rows(sql: string): Promise<Cell[][]> {
    return new Promise((resolve, reject) => {
      this.#connection.query<RowDataPacket[][]>(sql, (error, rows) =>
        error ? reject(error) : resolve(Array.isArray(rows) ? rows.map((row) => row.map(asText)) : []),
      );
    });
  }
}

/** MySQL 8 gives some of information_schema's text as binary. */
function asText(cell: unknown): Cell {
  return cell === null ? null : String(cell);
}

function toValue(cell: Cell | object, { columnType = 0 }: FieldPacket): Value {
  const { TINY, SHORT, INT24, LONG, LONGLONG, YEAR, DECIMAL, NEWDECIMAL, BIT } = mysql.Types;
  if (cell === null) return null;
  if (Buffer.isBuffer(cell))
    return columnType === BIT ? BigInt(`0x${cell.toString("hex")}`) : { type: "blob", text: cell.toString("hex") };
  if (typeof cell === "object") return { type: "nested", text: JSON.stringify(cell) };
  if ([TINY, SHORT, INT24, LONG, LONGLONG, YEAR].includes(columnType)) return BigInt(cell);
  return [DECIMAL, NEWDECIMAL].includes(columnType) ? { type: "decimal", text: String(cell) } : cell;
}

export const driver: Driver = {
  connect: (address, secure) => new MysqlConnection(address, secure).open(),
  lacksTls: (error) => codeOf(error) === "HANDSHAKE_NO_SSL_SUPPORT",
  isRefusal: (error) => /ACCESS_DENIED|ER_BAD_DB_ERROR/.test(codeOf(error)),
};
