import { type LookupFunction, Socket } from "node:net";
import pg from "pg";
import Cursor from "pg-cursor";
import { codeOf, messageOf } from "../../core/errors.js";
import type { Comment, CommentScript } from "../comments.js";
import { refuse } from "../guard.js";
import { schemaFromRows } from "../schema-rows.js";
import {
  type Address,
  CONNECT_SECONDS,
  type Connection,
  type Driver,
  type Refusal,
  Unsupported,
} from "../server/driver.js";
import { pastDeadline, type QueryLimits, type QueryResult, type WarehouseSchema } from "../warehouse.js";
import { cancelQuery } from "./postgres-cancel.js";
import { commentScript } from "./postgres-comments.js";
import { COLUMNS, DEFINITIONS, KEYS, WRITE_ACCESS } from "./postgres-schema.js";
import { type Column, PostgresTypes } from "./postgres-values.js";

/** SQLSTATE classes that speak of the server or the connection, and not of the query. */
const SERVER_FAULT = /^(08(?!P01)|28|40|53|57P|58|XX)/;
/** The driver's own parsers shift dates and round numbers, so every value is taken as text. */
const AS_TEXT = { getTypeParser: () => (text: string) => text };

/** The guard's lexer and the judge rely on these. */
const SETTINGS = [
  "standard_conforming_strings = on",
  "DateStyle = ISO",
  "IntervalStyle = postgres",
  "bytea_output = hex",
  "extra_float_digits = 3",
];
const UNKNOWN_SETTING = "42704";
/** PgBouncer gives all of its errors one SQLSTATE, so only its words tell the lasting ones. */
const POOLER_REFUSES =
  /authentication failed|no such (database|user)|unsupported startup parameter|statement pooling|SSL required/i;

const REFUSALS: readonly (readonly [RegExp, Refusal])[] = [
  [/does not support SSL/, "no-tls"],
  [/client password must be|empty password/, "no-password"],
  [/^28P01|^28000.*role .* does not exist|^08P01.*(authentication failed|no such user)/i, "login"],
  [/^3D000|^08P01.*no such database/i, "database"],
  [/^(28000|42501)/, "no-access"],
];

/** The driver connects its socket by port and host alone. */
function socketResolvedBy(lookup: LookupFunction): Socket {
  const socket = new Socket();
  const connect = socket.connect.bind(socket);
  return Object.assign(socket, { connect: (port: number, host: string) => connect({ port, host, lookup }) });
}

/** Keeps nothing in the session: behind a pooler, each transaction may get another backend, which others use too. */
class PostgresConnection implements Connection {
  usable = true;
  readonly #client: pg.Client;
  readonly #address: Address;
  readonly #types = new PostgresTypes((sql) => this.#rows(sql));

  constructor(address: Address, secure: boolean) {
    const { host, port, user, password, database, options, tls, lookup } = address;
    const { mode, ca, cert, key } = tls;
    const anyName = mode === "verify-ca" && { checkServerIdentity: (): undefined => undefined };
    this.#address = address;
    this.#client = new pg.Client({
      host,
      port,
      ...(lookup && { stream: () => socketResolvedBy(lookup) }),
      user,
      // A function, so that the driver does not look for one in places of its own.
      password: () => password ?? "",
      database,
      options,
      ssl: secure && { ca, cert, key, rejectUnauthorized: mode.startsWith("verify"), ...anyName },
      application_name: "metamend",
      connectionTimeoutMillis: CONNECT_SECONDS * 1000,
      types: AS_TEXT,
    });
    this.#client.on("error", () => {
      this.usable = false;
    });
  }

  async open(): Promise<void> {
    await this.#client.connect();
    await this.begin(CONNECT_SECONDS).catch((error: unknown) => {
      if (codeOf(error) !== UNKNOWN_SETTING) throw error;
      throw new Unsupported(`${messageOf(error)}. That is how Redshift answers, and Redshift is not supported`);
    });
    await this.end();
  }

  async begin(seconds: number): Promise<void> {
    // Another client of a pooler may have left its own search path on the backend.
    const path = this.#address.options?.includes("search_path") ? [] : ["search_path TO DEFAULT"];
    const settings = [...SETTINGS, ...path, `statement_timeout = ${Math.ceil(seconds * 1000)}`];
    // After a first query, the transaction can no longer be made writable.
    await this.#client.query(
      `BEGIN READ ONLY; ${settings.map((setting) => `SET LOCAL ${setting};`).join(" ")} SELECT 1`,
    );
  }

  async end(): Promise<void> {
    await this.#client.query("ROLLBACK");
  }

  async query(sql: string, { seconds, rows: cap }: QueryLimits): Promise<QueryResult> {
    try {
      return await this.#read(sql, cap);
    } catch (error) {
      const state = codeOf(error);
      if (!(error instanceof pg.DatabaseError) || error.severity === "FATAL" || SERVER_FAULT.test(state)) throw error;
      if (state === "57014" && error.message.includes("user request")) throw error;
      if (state === "57014") return pastDeadline(seconds);
      if (state === "25006") return refuse("The statement writes.");
      // Only an error in the query's own text has a position.
      return { ok: false, kind: "invalid", message: error.message, whileReading: error.position === undefined };
    }
  }

  /** A cursor takes one statement only, and reads no further than it is asked to. */
  async #read(sql: string, cap: number): Promise<QueryResult> {
    const cursor = this.#client.query(new Cursor<(string | null)[]>(sql, [], { rowMode: "array", types: AS_TEXT }));
    const [cells, fields] = await new Promise<[(string | null)[][], pg.FieldDef[]]>((resolve, reject) => {
      cursor.read(cap + 1, (error, rows, result) => (error ? reject(error) : resolve([rows, result.fields])));
    });
    await cursor.close();
    const columns: Column[] = [];
    for (const field of fields) columns.push(await this.#types.column(field));
    const rows = cells
      .slice(0, cap)
      .map((row) => row.map((text, i) => (text === null ? null : (columns[i]?.read(text) ?? null))));
    const types = columns.map(({ type }) => type);
    return { ok: true, columns: fields.map(({ name }) => name), types, rows, truncated: cells.length > cap };
  }

  async schema(): Promise<WarehouseSchema> {
    const defaultSchema = (await this.#rows("SELECT current_schema()"))[0]?.[0] ?? null;
    return schemaFromRows(
      defaultSchema,
      await this.#rows(COLUMNS),
      await this.#rows(KEYS),
      await this.#rows(DEFINITIONS),
    );
  }

  commentScript(comments: readonly Comment[]): Promise<CommentScript> {
    return commentScript(comments, (sql) => this.#rows(sql));
  }

  async writeAccess(): Promise<string | null> {
    return (await this.#rows(WRITE_ACCESS))[0]?.[0] ?? null;
  }

  cancel(): Promise<void> {
    return cancelQuery(this.#client, this.#address);
  }

  close(): void {
    this.usable = false;
    this.#client.end().catch(() => {});
  }

  async #rows(text: string): Promise<(string | null)[][]> {
    return (await this.#client.query<(string | null)[]>({ text, rowMode: "array" })).rows;
  }
}

export const driver: Driver = {
  create: (address, secure) => new PostgresConnection(address, secure),
  // The driver's own errors have no code, and a pooler's all have the same.
  refusalIn: (error) => REFUSALS.find(([said]) => said.test(`${codeOf(error)} ${messageOf(error)}`))?.[1],
  isRefusal: (error) =>
    /^(28|3D|42)/.test(codeOf(error)) || (codeOf(error) === "08P01" && POOLER_REFUSES.test(messageOf(error))),
};
