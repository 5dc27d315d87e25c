import Database from "better-sqlite3";
import { groupBy } from "../../core/collections.js";
import { codeOf, messageOf, OutageError } from "../../core/errors.js";
import { findNamed, tableName } from "../../core/names.js";
import { type Column, columnOf, RowCollector, someValue } from "../../core/rows/packed-rows.js";
import type { TableSchema } from "../../core/schema.js";
import type { Value, ValueType } from "../../core/values.js";
import { fileError } from "../../io/files/file-error.js";
import { generatedColumns, viewQuery } from "../../sql/definitions.js";
import { quoteText } from "../../sql/quoting.js";
import { splice } from "../../sql/syntax/tree.js";
import { is, tokenize } from "../../sql/tokens.js";
import type { Engine } from "../adapter.js";
import { refuse } from "../guard.js";
import { lockedError, type QueryResult, type WarehouseSchema } from "../warehouse.js";

type Cell = null | string | number | bigint | Buffer;

const LOCKED = /^SQLITE_(BUSY|LOCKED)/;
const BROKEN = /^SQLITE_(IOERR|CORRUPT|NOTADB|CANTOPEN)/;

export class SqliteEngine implements Engine {
  readonly #db: Database.Database;

  constructor(path: string) {
    try {
      this.#db = new Database(path, { readonly: true, fileMustExist: true, timeout: 2000 });
      this.#db.pragma("query_only = ON");
      this.#db.prepare("SELECT count(*) FROM sqlite_schema").get();
    } catch (error) {
      throw LOCKED.test(codeOf(error)) ? lockedError(path) : fileError(path, null, `${messageOf(error)}.`);
    }
  }

  async query(sql: string, maxRows: number): Promise<QueryResult> {
    let whileReading = false;
    try {
      const statement = this.#prepare(sql);
      whileReading = true;
      if (!statement.reader || !statement.readonly) return refuse("The statement writes.");
      const columns = statement.columns().map(({ name }) => name);
      const found = new RowCollector();
      for (const row of statement.safeIntegers().raw().iterate()) {
        if (found.length === maxRows) return { ok: true, columns, rows: found.finish(), truncated: true };
        found.add(row.map((cell) => (Buffer.isBuffer(cell) ? { type: "blob", text: cell.toString("hex") } : cell)));
      }
      const rows = found.finish();
      return { ok: true, columns, types: columns.map((_, i) => typeOf(columnOf(rows, i))), rows, truncated: false };
    } catch (error) {
      if (LOCKED.test(codeOf(error)) || BROKEN.test(codeOf(error))) {
        throw new OutageError("warehouse_unavailable", `${this.#db.name}: ${messageOf(error)}.`);
      }
      return { ok: false, kind: "invalid", message: messageOf(error), whileReading };
    }
  }

  /** Stock SQLite reads `"text"` as a string where no such column exists. This build does not, so respell it. */
  #prepare(sql: string): Database.Statement<[], Cell[]> {
    try {
      return this.#db.prepare(sql);
    } catch (error) {
      const text = /^no such column: "(.*)" - should this be a string literal/s.exec(messageOf(error))?.[1];
      const strings = tokenize(sql, "sqlite").filter(
        (token, i, all) =>
          sql[token.start] === '"' && token.value === text && !is(all[i - 1], ".", "as") && !is(all[i + 1], "."),
      );
      if (strings.length === 0) throw error;
      const edits = strings.map(({ start, end, value }) => ({ start, end, text: quoteText(value) }));
      return this.#prepare(splice(sql, edits));
    }
  }

  async schema(): Promise<WarehouseSchema> {
    const notes: string[] = [];
    const tables = this.#all<{ name: string; type: string }>(
      `SELECT name, type FROM pragma_table_list
       WHERE schema = 'main' AND type <> 'shadow' AND name NOT LIKE 'sqlite\\_%' ESCAPE '\\' ORDER BY name`,
    ).flatMap(({ name, type }) => {
      try {
        return [this.#table(name, type === "view" ? "view" : "table")];
      } catch (error) {
        if (codeOf(error) !== "SQLITE_ERROR") throw error;
        notes.push(`Left out ${name}, which cannot be read: ${messageOf(error)}.`);
        return [];
      }
    });
    const created = (type: string) =>
      this.#all<{ name: string; sql: string }>("SELECT name, sql FROM sqlite_schema WHERE type = ?", type);
    return {
      views: created("view").map(({ name, sql }) => ({ name: tableName([name]), sql: viewQuery(sql, "sqlite") })),
      generated: created("table").flatMap(({ name, sql }) =>
        generatedColumns(sql, "sqlite").map((column) => ({ table: tableName([name]), ...column })),
      ),
      fields: [],
      routines: [],
      tables: tables.map((table) => resolveKeys(table, tables)),
      defaultSchema: "main",
      notes,
    };
  }

  #table(name: string, kind: TableSchema["kind"]): TableSchema {
    const columns = this.#all<{ name: string; type: string; pk: number }>(
      "SELECT name, type, pk FROM pragma_table_xinfo(?) WHERE hidden <> 1 ORDER BY cid",
      name,
    );
    const keyParts = this.#all<{ id: number; table: string; from: string; to: string | null }>(
      "SELECT * FROM pragma_foreign_key_list(?) ORDER BY id DESC, seq",
      name,
    );
    return {
      name: tableName([name]),
      kind,
      description: "",
      columns: columns.map((column) => ({ name: column.name, type: column.type, description: "" })),
      primaryKey: columns
        .filter(({ pk }) => pk > 0)
        .sort((a, b) => a.pk - b.pk)
        .map((column) => column.name),
      foreignKeys: [...groupBy(keyParts, ({ id }) => id).values()].map((parts) => ({
        columns: parts.map(({ from }) => from),
        table: tableName([parts[0].table]),
        references: parts.flatMap(({ to }) => to ?? []),
      })),
    };
  }

  #all<Row>(sql: string, ...parameters: string[]): Row[] {
    return this.#db.prepare<string[], Row>(sql).all(...parameters);
  }
}

/** SQLite has no type for documents: its JSON functions take and give text. */
function typeOf(column: Column): ValueType {
  const isDocument = (value: Value): boolean => value === null || (typeof value === "string" && /^\s*[[{]/.test(value));
  if (!someValue(column, (value) => !isDocument(value))) return "json";
  return someValue(column, (value) => typeof value === "object" && value !== null) ? "bytes" : null;
}

/** SQLite keeps a foreign key as it was typed: in any case, perhaps without columns, perhaps pointing at nothing. */
function resolveKeys(table: TableSchema, tables: readonly TableSchema[]): TableSchema {
  const foreignKeys = table.foreignKeys.flatMap((key) => {
    const parent = findNamed(tables, key.table);
    if (!parent) return [];
    const written = key.references.length > 0 ? key.references : parent.primaryKey;
    const references = written.flatMap((name) => findNamed(parent.columns, name)?.name ?? []);
    return references.length === key.columns.length ? [{ columns: key.columns, table: parent.name, references }] : [];
  });
  return { ...table, foreignKeys };
}
