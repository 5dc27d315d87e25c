import { type LookupFunction, Socket } from "node:net";
import type { ConnectionOptions } from "node:tls";
import pg from "pg";
import Cursor from "pg-cursor";
import { codeOf, messageOf } from "../../core/errors.js";
import type { Value } from "../../core/values.js";
import { refuse } from "../guard.js";
import { definitionsFromRows, tablesFromRows } from "../schema-rows.js";
import { pastDeadline, type QueryLimits, type QueryResult, type WarehouseSchema } from "../warehouse.js";
import type { Address, Tls } from "./address.js";
import { CONNECT_SECONDS, type Connection, type Driver } from "./server-warehouse.js";

/** SQLSTATE classes that speak of the server or the connection, and not of the query. */
const SERVER_FAULT = /^(08(?!P01)|28|40|53|57P|58|XX)/;
/** The driver's own parsers shift dates and round numbers, so every value is taken as text. */
const AS_TEXT = { getTypeParser: () => (text: string) => text };

const USER_TABLES = `pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
  AND c.relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT c.relispartition AND n.nspname !~ '^(pg_|information_schema$)'
  AND has_schema_privilege(n.oid, 'USAGE')`;

const COLUMNS = `
  SELECT n.nspname, c.relname, CASE WHEN c.relkind IN ('v', 'm') THEN 'view' ELSE 'table' END,
    obj_description(c.oid, 'pg_class'), a.attname,
    COALESCE('enum(' || (SELECT string_agg(quote_literal(enumlabel), ', ' ORDER BY enumsortorder)
                         FROM pg_enum WHERE enumtypid = a.atttypid) || ')',
             format_type(COALESCE(NULLIF(t.typbasetype, 0), a.atttypid), a.atttypmod)),
    col_description(c.oid, a.attnum)
  FROM ${USER_TABLES}
  JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
  JOIN pg_type t ON t.oid = a.atttypid
  WHERE has_column_privilege(c.oid, a.attnum, 'SELECT')
  ORDER BY n.nspname, c.relname, a.attnum`;

const KEYS = `
  SELECT n.nspname, c.relname, k.conname, a.attname, pn.nspname, p.relname, pa.attname
  FROM ${USER_TABLES}
  JOIN pg_constraint k ON k.conrelid = c.oid AND k.contype IN ('p', 'f')
  CROSS JOIN LATERAL unnest(k.conkey, k.confkey) WITH ORDINALITY AS part (own, other, place)
  JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum = part.own
  LEFT JOIN pg_class p ON p.oid = k.confrelid
  LEFT JOIN pg_namespace pn ON pn.oid = p.relnamespace
  LEFT JOIN pg_attribute pa ON pa.attrelid = p.oid AND pa.attnum = part.other
  ORDER BY k.conname, part.place`;

const DEFINITIONS = `
  WITH RECURSIVE part (schema, relation, attribute, field, type) AS (
    SELECT n.nspname, c.relname, a.attname, ''::name, a.atttypid
    FROM ${USER_TABLES} JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
    UNION SELECT schema, relation, attribute, COALESCE(f.attname, field), COALESCE(f.atttypid, NULLIF(t.typelem, 0), t.typbasetype)
    FROM part JOIN pg_type t ON t.oid = part.type
    LEFT JOIN pg_attribute f ON f.attrelid = t.typrelid AND f.attnum > 0 AND NOT f.attisdropped)
  SELECT 'view', n.nspname, c.relname, '', pg_get_viewdef(c.oid) FROM ${USER_TABLES} WHERE c.relkind IN ('v', 'm')
  UNION ALL SELECT 'generated', n.nspname, c.relname, a.attname, pg_get_expr(d.adbin, d.adrelid)
  FROM ${USER_TABLES} JOIN pg_attrdef d ON d.adrelid = c.oid
  JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum = d.adnum AND a.attgenerated <> ''
  UNION ALL SELECT DISTINCT 'field', schema, relation, attribute, field::text FROM part WHERE field <> ''
  UNION ALL SELECT 'routine', '', '', '', p.proname::text FROM pg_proc p JOIN pg_namespace n ON n.oid = p.pronamespace
  WHERE n.nspname !~ '^(pg_|information_schema$)'
    AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_proc'::regclass AND objid = p.oid AND deptype = 'e')`;

const WRITE_ACCESS = `
  SELECT 'it is a superuser' FROM pg_roles WHERE rolname = current_user AND rolsuper
  UNION ALL SELECT 'it can change ' || c.oid::regclass FROM ${USER_TABLES}
  WHERE has_table_privilege(c.oid, 'INSERT, UPDATE, DELETE, TRUNCATE') LIMIT 1`;

/** The driver connects its socket by port and host alone. */
function socketResolvedBy(lookup: LookupFunction): Socket {
  const socket = new Socket();
  const connect = socket.connect.bind(socket);
  return Object.assign(socket, { connect: (port: number, host: string) => connect({ port, host, lookup }) });
}

class PostgresConnection implements Connection {
  usable = true;
  readonly #client: pg.Client;
  #pid = "";

  constructor({ host, port, user, password, database, options, tls, lookup }: Address, secure: boolean) {
    this.#client = new pg.Client({
      host,
      port,
      ...(lookup && { stream: () => socketResolvedBy(lookup) }),
      user,
      // A function, so that the driver does not look for one in places of its own.
      password: () => password ?? "",
      database,
      options,
      ssl: secure && tlsOptions(tls),
      application_name: "metamend",
      connectionTimeoutMillis: CONNECT_SECONDS * 1000,
      types: AS_TEXT,
    });
    this.#client.on("error", () => {
      this.usable = false;
    });
  }

  async open(): Promise<this> {
    try {
      await this.#client.connect();
      // The guard's lexer and the judge rely on these.
      await this.#client.query("SET standard_conforming_strings = on; SET DateStyle = ISO; SET bytea_output = hex");
      this.#pid = String((await this.#rows("SELECT pg_backend_pid()"))[0]?.[0]);
      return this;
    } catch (error) {
      this.close();
      throw error;
    }
  }

  async query(sql: string, { seconds, rows: cap }: QueryLimits): Promise<QueryResult> {
    // After a first query, the transaction can no longer be made writable.
    await this.#client.query(`BEGIN READ ONLY; SET LOCAL statement_timeout = ${Math.ceil(seconds * 1000)}; SELECT 1`);
    let result: QueryResult;
    try {
      result = await this.#read(sql, cap);
    } catch (error) {
      const state = codeOf(error);
      if (!(error instanceof pg.DatabaseError) || SERVER_FAULT.test(state)) throw error;
      if (state === "57014" && !error.message.includes("user request")) result = pastDeadline(seconds);
      else if (state === "57014") throw error;
      else if (state === "25006") result = refuse("The statement writes.");
      // Only an error in the query's own text has a position.
      else result = { ok: false, kind: "invalid", message: error.message, whileReading: error.position === undefined };
    }
    await this.#client.query("ROLLBACK");
    return result;
  }

  /** A cursor takes one statement only, and reads no further than it is asked to. */
  async #read(sql: string, cap: number): Promise<QueryResult> {
    const cursor = this.#client.query(new Cursor<(string | null)[]>(sql, [], { rowMode: "array", types: AS_TEXT }));
    const [cells, fields] = await new Promise<[(string | null)[][], pg.FieldDef[]]>((resolve, reject) => {
      cursor.read(cap + 1, (error, rows, result) => (error ? reject(error) : resolve([rows, result.fields])));
    });
    await cursor.close();
    const rows = cells
      .slice(0, cap)
      .map((row) => fields.map(({ dataTypeID }, i) => toValue(row[i] ?? null, dataTypeID)));
    return { ok: true, columns: fields.map(({ name }) => name), rows, truncated: cells.length > cap };
  }

  async schema(): Promise<WarehouseSchema> {
    const defaultSchema = (await this.#rows("SELECT current_schema()"))[0]?.[0] ?? null;
    const tables = tablesFromRows(defaultSchema, await this.#rows(COLUMNS), await this.#rows(KEYS));
    return { ...definitionsFromRows(defaultSchema, await this.#rows(DEFINITIONS)), tables, defaultSchema, notes: [] };
  }

  async writeAccess(): Promise<string | null> {
    return (await this.#rows(WRITE_ACCESS))[0]?.[0] ?? null;
  }

  async cancel(other: this): Promise<void> {
    await this.#client.query("SELECT pg_terminate_backend($1)", [other.#pid]);
  }

  close(): void {
    this.usable = false;
    this.#client.end().catch(() => {});
  }

  async #rows(text: string): Promise<(string | null)[][]> {
    return (await this.#client.query<(string | null)[]>({ text, rowMode: "array" })).rows;
  }
}

function toValue(text: string | null, type: number): Value {
  const { INT2, INT4, INT8, FLOAT4, FLOAT8, NUMERIC, BOOL, BYTEA, JSONB } = pg.types.builtins;
  if (text === null) return null;
  if ([INT2, INT4, INT8].includes(type)) return BigInt(text);
  if ([FLOAT4, FLOAT8].includes(type) || (type === NUMERIC && !/\d/.test(text))) return Number(text);
  if (type === NUMERIC) return { type: "decimal", text };
  if (type === BYTEA) return { type: "blob", text: text.slice(2) };
  if ([pg.types.builtins.JSON, JSONB].includes(type)) return { type: "nested", text };
  return type === BOOL ? text === "t" : text;
}

function tlsOptions({ mode, ca, cert, key }: Tls): ConnectionOptions {
  const anyName = mode === "verify-ca" && { checkServerIdentity: (): undefined => undefined };
  return { ca, cert, key, rejectUnauthorized: mode.startsWith("verify"), ...anyName };
}

export const driver: Driver = {
  connect: (address, secure) => new PostgresConnection(address, secure).open(),
  lacksTls: (error) => /does not support SSL/.test(messageOf(error)),
  isRefusal: (error) => /^(28|3D)/.test(codeOf(error)),
};
