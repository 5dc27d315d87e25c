import { connect } from "node:net";
import mysql, { type FieldPacket, type RowDataPacket } from "mysql2";
import { codeOf } from "../../core/errors.js";
import type { Rows } from "../../core/values.js";
import { withNamedColumns } from "../../sql/named-columns.js";
import type { Comment, CommentScript } from "../comments.js";
import { refuse } from "../guard.js";
import {
  type Address,
  CONNECT_SECONDS,
  type Connection,
  type Driver,
  type Refusal,
  Unsupported,
} from "../server/driver.js";
import { OWN_MARK, pastDeadline, type QueryLimits, type QueryResult, type WarehouseSchema } from "../warehouse.js";
import { commentScript } from "./mysql-comments.js";
import { readSchema } from "./mysql-schema.js";
import { bitsInDigits, type Cell, fromMysql, mysqlType } from "./mysql-values.js";

interface Sent {
  readonly fields: readonly FieldPacket[];
  readonly cells: readonly (readonly Cell[])[];
  readonly truncated: boolean;
}

/** Error numbers: MariaDB's deadline and MySQL's; a write; a shutdown, a kill or a full disk. */
const PAST_DEADLINE = [1969, 3024];
const WRITES = 1792;
const SERVER_FAULTS = [1021, 1053, 1317, 1927];
/** Errors in a query's own text that lie outside SQLSTATE class 42: an ambiguous name, a misplaced aggregate, collations. */
const IN_TEXT = [1052, 1111, 1267];

/** Literals and casts take the connection's collation, and the server refuses to compare some of them with another. */
const COLLATION =
  "IF(@@character_set_database = 'utf8mb4', @@collation_database, COLLATION(CONVERT('' USING utf8mb4)))";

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

  async open(): Promise<void> {
    const first = await this.#rows(`SELECT VERSION(), @@SESSION.sql_mode, ${COLLATION}`).catch((error: unknown) => {
      if (codeOf(error) !== "PUBLIC_KEY_RETRIEVAL_NOT_ALLOWED") throw error;
      throw new Unsupported(
        "this account's login needs TLS. Add ?sslmode=require to the URL, and turn TLS on if the server lacks it",
      );
    });
    const [version, modes, collation] = first[0] ?? [];
    this.#mariaDb = /mariadb/i.test(String(version));
    // The guard's lexer takes a backslash for an escape, so the server must too. The padding of CHAR(n) is no part of a value.
    const kept = String(modes)
      .split(",")
      .filter((mode) => mode !== "NO_BACKSLASH_ESCAPES" && mode !== "PAD_CHAR_TO_FULL_LENGTH");
    await this.#rows(
      `SET SESSION sql_mode = ${mysql.escape(kept.join(","))}, collation_connection = ${mysql.escape(collation)}`,
    );
    // START TRANSACTION READ ONLY would not stop DDL. This does.
    await this.#rows("SET SESSION TRANSACTION READ ONLY");
  }

  async begin(seconds: number): Promise<void> {
    const deadline = this.#mariaDb
      ? `max_statement_time = ${seconds}`
      : `max_execution_time = ${Math.ceil(seconds * 1000)}`;
    await this.#rows(`SET SESSION ${deadline}`);
  }

  async end(): Promise<void> {}

  async query(sql: string, { seconds, rows }: QueryLimits): Promise<QueryResult> {
    const started = performance.now();
    try {
      const sent = await this.#stream(this.#marked(sql, seconds), rows);
      // SLEEP and BENCHMARK return a row when they are interrupted, and raise no error.
      return performance.now() - started >= seconds * 1000
        ? pastDeadline(seconds)
        : { ok: true, ...(await this.#read(sql, sent)) };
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

  /** The server's digests name no account. MySQL keeps a comment in their examples, and MariaDB only a statement's words. */
  #marked(sql: string, seconds: number): string {
    return `${OWN_MARK} ${this.#mariaDb ? `SET STATEMENT max_statement_time = ${seconds} FOR ` : ""}${sql}`;
  }

  async #read(sql: string, { fields, cells, truncated }: Sent): Promise<Rows> {
    const types = fields.map(mysqlType);
    const inDigits = new Set<number>();
    for (const [i, field] of fields.entries()) {
      // A result that was cut leaves the connection unusable, and is never compared.
      const largest = async (): Promise<bigint | undefined> => {
        if (truncated) return undefined;
        const named = withNamedColumns("metamend_bits", sql, fields.length, "mysql");
        const [row] = await this.#rows(`WITH ${named} SELECT MAX(c${i} + 0) FROM metamend_bits`).catch(() => []);
        return row?.[0] ? BigInt(row[0]) : undefined;
      };
      const column = (): Cell[] => cells.map((row) => row[i] ?? null);
      if (types[i] === "bits" && (await bitsInDigits(column(), field, largest))) inDigits.add(i);
    }
    const rows = cells.map((row) =>
      fields.map((field, i) => fromMysql(row[i] ?? null, field, types[i] ?? null, inDigits.has(i))),
    );
    return { columns: fields.map(({ name }) => name), types, rows, truncated };
  }

  #stream(sql: string, cap: number): Promise<Sent> {
    return new Promise((resolve, reject) => {
      let fields: readonly FieldPacket[] = [];
      const cells: Cell[][] = [];
      const finish = (truncated: boolean): void => {
        this.#connection.off("error", reject);
        resolve({ fields, cells, truncated });
      };
      this.#connection.once("error", reject);
      this.#connection
        .query(sql)
        .on("fields", (given: FieldPacket[] | undefined) => {
          fields = given ?? [];
        })
        .on("result", (row: RowDataPacket) => {
          if (cells.length < cap) return void cells.push(fields.map((_, i) => row[i]));
          // The protocol has no way to skip the rest of a result, so the connection is given up.
          this.usable = false;
          this.#connection.pause();
          finish(true);
        })
        .on("error", reject)
        .on("end", () => finish(false));
    });
  }

  schema(others: boolean): Promise<WarehouseSchema> {
    return readSchema((sql) => this.#rows(sql), others);
  }

  async writeAccess(): Promise<string | null> {
    // A grant's line can end in a password hash, so only the privilege and its object are kept.
    const writing = /^GRANT .*?\b(ALL PRIVILEGES|INSERT|UPDATE|DELETE|CREATE|DROP|ALTER|FILE|SUPER)\b.*? ON (\S+) TO /;
    const [, privilege, object] =
      (await this.#rows("SHOW GRANTS")).map(([line]) => writing.exec(String(line))).find(Boolean) ?? [];
    return privilege ? `it has ${privilege} on ${object}` : null;
  }

  commentScript(comments: readonly Comment[]): Promise<CommentScript> {
    return commentScript(comments, (sql) => this.#rows(sql), this.#mariaDb);
  }

  async cancel(connect: () => Promise<Connection>): Promise<void> {
    const second = await connect();
    // A failure is a result, and is of no interest: the query may have ended by itself meanwhile.
    await second
      .query(`KILL QUERY ${Number(this.#connection.threadId)}`, { seconds: CONNECT_SECONDS, rows: 1 })
      .finally(() => second.close());
  }

  close(): void {
    if (this.usable) this.#connection.end(() => {});
    this.usable = false;
    // `destroy` only half-closes the socket, which a paused connection would keep open for good.
    this.#connection.resume();
    setImmediate(() => this.#connection.destroy());
  }

  #rows(sql: string): Promise<(string | null)[][]> {
    return new Promise((resolve, reject) => {
      this.#connection.query<RowDataPacket[][]>(sql, (error, rows) =>
        error ? reject(error) : resolve(Array.isArray(rows) ? rows.map((row) => row.map(asText)) : []),
      );
    });
  }
}

/** MySQL 8 gives some of information_schema's text as binary. */
function asText(cell: unknown): string | null {
  return cell === null ? null : String(cell);
}

const REFUSALS: Readonly<Record<string, Refusal>> = {
  HANDSHAKE_NO_SSL_SUPPORT: "no-tls",
  ER_ACCESS_DENIED_ERROR: "login",
  ER_BAD_DB_ERROR: "database",
  ER_DBACCESS_DENIED_ERROR: "no-access",
  ER_HOST_NOT_PRIVILEGED: "no-access",
};

export const driver: Driver = {
  create: (address, secure) => new MysqlConnection(address, secure),
  refusalIn: (error) => REFUSALS[codeOf(error)],
  isRefusal: (error) =>
    /ACCESS_DENIED|SECURE_TRANSPORT_REQUIRED|ACCOUNT_HAS_BEEN_LOCKED|MUST_CHANGE_PASSWORD/.test(codeOf(error)),
};
