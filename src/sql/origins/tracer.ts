import { groupBy } from "../../core/collections.js";
import { tablePath } from "../../core/names.js";
import type { Definitions, Dialect, TableSchema } from "../../core/schema.js";
import { DIALECTS } from "../dialects/index.js";
import { type Token, tokenize } from "../tokens.js";
import { originsOf } from "./expression.js";
import { nest, type Part, Untraceable } from "./nest.js";
import { computed, merge, type Origin, type Origins, originAt, UNTOLD } from "./origin.js";
import { traceQuery } from "./query.js";
import { Relation } from "./relation.js";
import type { Comparison, Scope, Tracing } from "./scope.js";

export interface Trace {
  readonly result: Relation;
  /** All that it reads in any clause, and that its views do. */
  readonly read: Origins;
  readonly comparisons: readonly Comparison[];
  /** The tables and views that it names, even if it only counts their rows. */
  readonly tables: readonly TableSchema[];
}

const UNTRACED: Trace = { result: Relation.UNTOLD, read: UNTOLD, comparisons: [], tables: [] };
/** Bounds the work on one statement: each subquery and each origin that is read is a step. */
const MAX_STEPS = 500_000;
const MAX_LENGTH = 1_000_000;

/**
 * Follows a query's columns to the stored ones that they come from, through views and generated columns.
 * It reads tokens, so it needs no query to parse, and gives `UNTOLD` for what it cannot follow.
 */
export class Tracer {
  readonly #dialect: Dialect;
  readonly #defaultSchema: string | undefined;
  readonly #byLastName: ReadonlyMap<string, readonly TableSchema[]>;
  readonly #views: ReadonlyMap<string, string>;
  readonly #generated: ReadonlyMap<string, Definitions["generated"]>;
  readonly #routines: ReadonlySet<string>;
  readonly #partlyInvisible: ReadonlySet<string>;
  readonly #traced = new Map<TableSchema, Trace>();

  constructor(
    tables: readonly TableSchema[],
    definitions: Definitions,
    dialect: Dialect,
    defaultSchema: string | null,
  ) {
    this.#defaultSchema = defaultSchema?.toLowerCase();
    this.#dialect = dialect;
    this.#byLastName = groupBy(tables, ({ name }) => tablePath(name).at(-1)?.toLowerCase() ?? "");
    this.#views = new Map(definitions.views.map(({ name, sql }) => [name, sql]));
    this.#generated = groupBy(definitions.generated, ({ table }) => table);
    this.#routines = new Set(definitions.routines.map((name) => name.toLowerCase()));
    this.#partlyInvisible = new Set(definitions.partlyInvisible);
  }

  query(sql: string): Trace {
    return this.#trace(sql, [], (parts, scope) => scope.tracing.query(parts, scope));
  }

  /** Where one column of a table or view comes from: itself, and all that it is made of. */
  column(table: string, column: string): Origins {
    const own = this.#find(tablePath(table).map((part) => part.toLowerCase()));
    const found = own.flatMap((item) => this.#table(item).result.named(column.toLowerCase()) ?? []);
    return found.length > 0 ? found : [originAt(table, column)];
  }

  /** `schema` is where a view's bare names may be looked for first. */
  #trace(sql: string, schema: readonly string[], follow: (parts: Part[], scope: Scope) => Relation): Trace {
    if (sql.length > MAX_LENGTH) return UNTRACED;
    const read: Origins[] = [];
    const named = new Set<TableSchema>();
    let steps = 0;
    const spend = (cost: number): void => {
      steps += cost;
      if (steps > MAX_STEPS) throw new Untraceable();
    };
    const tracing: Tracing = {
      dialect: this.#dialect,
      comparisons: [],
      isRoutine: (name) => this.#routines.has(name),
      query: (parts, scope) => {
        spend(parts.length);
        const relation = traceQuery(parts, scope);
        tracing.read(relation.all);
        return relation;
      },
      read: (origins) => {
        spend(origins.length);
        read.push(origins);
        return origins;
      },
      table: (path) => {
        const found = this.#find(path, schema);
        for (const table of found) named.add(table);
        const traces = found.map((table) => this.#table(table));
        for (const trace of traces) tracing.read(trace.read);
        const [first, second] = traces.map(({ result }) => result);
        return second ? Relation.sideBySide(traces.map(({ result }) => result)).unordered() : first;
      },
    };
    // MySQL reads text in double quotes as a name under ANSI_QUOTES.
    const tokens = tokenize(sql, this.#dialect).map(
      (token): Token => (sql[token.start] === '"' ? { ...token, kind: "quoted" } : token),
    );
    try {
      const result = follow(nest(tokens), { tracing, ctes: new Map(), sources: [] });
      return { result, read: merge(read), comparisons: tracing.comparisons, tables: [...named] };
    } catch (error) {
      // A RangeError is a chain of views or subqueries that is longer than the stack.
      if (error instanceof Untraceable || error instanceof RangeError) return UNTRACED;
      throw error;
    }
  }

  /** Every table that a name may mean. One in the default schema has a bare name. */
  #find(path: readonly string[], near: readonly string[] = []): readonly TableSchema[] {
    const all = this.#byLastName.get(path.at(-1) ?? "") ?? [];
    const inSchema = (schema: string | undefined): TableSchema[] =>
      all.filter(({ name }) => tablePath(name).at(-2)?.toLowerCase() === schema);
    const [written, home] = [path.at(-2), inSchema(undefined)];
    const found = written === undefined ? [...home, ...near.flatMap(inSchema)] : inSchema(written);
    if (found.length > 0) return found;
    if (written === undefined) return all;
    // DuckDB also takes the database's name for its default schema.
    return DIALECTS[this.#dialect].names.databaseAsSchema || written === (this.#defaultSchema ?? written) ? home : [];
  }

  #table(table: TableSchema): Trace {
    const known = this.#traced.get(table);
    if (known) return known;
    // Stands in while it is traced, in case it leads back to itself.
    this.#traced.set(table, UNTRACED);
    const trace = table.kind === "view" ? this.#view(table) : this.#stored(table);
    this.#traced.set(table, trace);
    return trace;
  }

  #view({ name: table, columns }: TableSchema): Trace {
    const sql = this.#views.get(table);
    const schema = tablePath(table.toLowerCase()).slice(-2, -1);
    const trace = sql ? this.#trace(sql, schema, (parts, scope) => scope.tracing.query(parts, scope)) : UNTRACED;
    const below = trace.result.aligned(columns.map(({ name }) => name));
    const outputs = columns.map(({ name: column }, i) => {
      const reached = (below[i] ?? UNTOLD).map((origin): Origin => ({ ...origin, through: { table, column } }));
      return { name: column.toLowerCase(), origins: [originAt(table, column), ...reached] };
    });
    return { ...trace, result: new Relation(outputs) };
  }

  #stored({ name: table, columns }: TableSchema): Trace {
    const outputs = columns.map(({ name }) => ({
      name: name.toLowerCase(),
      origins: [originAt(table, name)] as Origins,
    }));
    const generated = this.#generated.get(table) ?? [];
    // One may be made of another that is defined after it, so they are traced until none gains an origin.
    for (let pending = generated.length > 0; pending; ) {
      pending = false;
      for (const { column, sql } of generated) {
        const sources = [{ aliases: [], relation: new Relation([...outputs]) }];
        const { result } = this.#trace(
          sql,
          [],
          (parts, scope) => new Relation([], originsOf(parts, { ...scope, sources })),
        );
        const output = outputs.find(({ name }) => name === column.toLowerCase());
        const origins = merge([output?.origins ?? [], computed(result.all)]);
        pending ||= output !== undefined && origins.length > output.origins.length;
        if (output) output.origins = origins;
      }
    }
    const all = new Relation(outputs);
    return { result: this.#partlyInvisible.has(table) ? all.unordered() : all, read: [], comparisons: [], tables: [] };
  }
}
