import { tableName, tablePath } from "../../core/names.js";
import type { MigrationRules } from "../../sql/dialects/migration-rules.js";
import { type Cursor, NotUnderstood } from "./cursor.js";
import { checkAlone } from "./harmless.js";

const SET_PATH = ["set", "set local", "set session"].flatMap((set) => [`${set} search_path`, `${set} schema`]);

/** Where the session looks for a name that leaves out its schema or its database. */
export class Scope {
  readonly notes = new Set<string>();
  readonly #rules: MigrationRules;
  readonly #isInUse: (table: string) => Promise<boolean>;
  #database: string[] = [];
  #schemas: string[] = [];
  #moves = 0;

  constructor(rules: MigrationRules, isInUse: (table: string) => Promise<boolean>) {
    this.#rules = rules;
    this.#isInUse = isInUse;
  }

  /** Follows a statement that sets up the session. The cursor is left where it was for any other. */
  takes(statement: Cursor): boolean {
    if (statement.takes(...SET_PATH)) {
      statement.takes("to", "=");
      checkAlone(statement);
      const names = statement.takes("default") ? [] : statement.parts().map((part) => part.string() ?? part.table());
      this.#search(names.join(","));
    } else if (statement.takes("select set_config", "select pg_catalog . set_config")) {
      const [name, value] = (statement.bracketed() ?? []).map((part) => part.string());
      statement.end();
      if (name === undefined || value === undefined) throw new NotUnderstood();
      if (name.toLowerCase() === "search_path") this.#search(value);
    } else if (statement.takes("use role", "use warehouse", "use secondary roles")) {
      statement.name();
      statement.end();
    } else if (statement.takes("use")) {
      const isSchema = statement.takes("schema") || (!statement.takes("database") && !this.#rules.useNamesDatabase);
      const path = tablePath(statement.table());
      statement.end();
      if (!isSchema && path.length === 1) path.push("public");
      if (path.length > 1) this.#database = path.slice(0, -1);
      this.#search(tableName(path.slice(-1)));
    } else return false;
    return true;
  }

  /** A temporary table hides a lasting one of its name. Some engines tie it to the schema, so a move forgets it. */
  temporary(table: string): string {
    return tablePath(table).length > 1 ? table : `temporary ${this.#moves}.${table}`;
  }

  /** Where a table of this name is made. */
  place(table: string, schema: string | undefined = this.#schemas[0]): string {
    const path = tablePath(table);
    const inSchema = path.length === 1 && schema !== undefined ? [...tablePath(schema), ...path] : path;
    return tableName(inSchema.length === 2 ? [...this.#database, ...inSchema] : inSchema);
  }

  /** Where a table of this name is found. */
  async find(table: string): Promise<string> {
    if (tablePath(table).length > 1) return this.place(table);
    if (await this.#isInUse(this.temporary(table))) return this.temporary(table);
    for (const [i, schema] of this.#schemas.entries()) {
      const name = this.place(table, schema);
      if (!(await this.#isInUse(name))) continue;
      if (i > 0)
        this.notes.add(
          `"${table}" was taken to be ${name}. The search path has ${this.#schemas.slice(0, i).join(", ")} first, where the catalog has no such table.`,
        );
      return name;
    }
    return this.place(table);
  }

  #search(path: string): void {
    const schemas = path.split(",").map((schema) => tableName(tablePath(schema.trim())));
    if (schemas.includes("pg_temp")) throw new NotUnderstood();
    this.#schemas = schemas.filter((schema) => !["", "$user", "pg_catalog"].includes(schema));
    this.#moves++;
  }
}
