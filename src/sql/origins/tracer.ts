import { groupBy, unique } from "../../core/collections.js";
import { findNamed, tablePath } from "../../core/names.js";
import type { Definitions, Dialect, TableSchema } from "../../core/schema.js";
import { DIALECTS } from "../dialects/index.js";
import { ifReadable, UnreadableSql } from "../syntax/cursor.js";
import { parse } from "../syntax/parse.js";
import { is, nameOf, tokenize } from "../tokens.js";
import { takesInOrder } from "./order.js";
import { computed, merge, type Origin, type Origins, originAt, UNTOLD } from "./origin.js";
import { traceQuery } from "./query.js";
import { Relation } from "./relation.js";
import type { Comparison, Source, Tracing } from "./scope.js";

export interface Trace {
  readonly result: Relation;
  /** All that it reads in any clause, and that its views do. */
  readonly read: Origins;
  /** Those of them that it does not only take by a `*`. */
  readonly named: Origins;
  readonly comparisons: readonly Comparison[];
  /** The tables and views that it names, even if it only counts their rows. */
  readonly tables: readonly TableSchema[];
  /** Its result may change with the order of their rows. Only a trace of influence tells. */
  readonly mindsOrder?: boolean;
}

interface TracerOptions {
  /** Follows all that can change a result: what is counted, what orders a window, and what decides the rows. */
  readonly influence?: boolean;
  /** The tables that may have more columns than are listed. */
  readonly partlyKnown?: readonly string[];
}

const UNTRACED: Trace = { result: Relation.UNTOLD, read: UNTOLD, named: [], comparisons: [], tables: [] };
/** Bounds the work on one statement: each origin that is read is a step, and each short stretch of a subquery. */
const MAX_STEPS = 500_000;
const MAX_LENGTH = 1_000_000;

/**
 * Follows a query's columns to the stored ones that they come from, through views and generated columns.
 * It gives `UNTOLD` for what it cannot follow.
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
    private readonly options: TracerOptions = {},
  ) {
    this.#defaultSchema = defaultSchema?.toLowerCase();
    this.#dialect = dialect;
    this.#byLastName = groupBy(tables, ({ name }) => tablePath(name).at(-1)?.toLowerCase() ?? "");
    this.#views = new Map(definitions.views.map(({ name, sql }) => [name, sql]));
    this.#generated = groupBy(definitions.generated, ({ table }) => table);
    this.#routines = new Set(definitions.routines.map((name) => name.toLowerCase()));
    this.#partlyInvisible = new Set(definitions.partlyInvisible);
  }

  /** `inOrder`: what sorts its rows is taken to decide them. */
  query(sql: string, inOrder = false): Trace {
    return this.#trace(sql, [], [], inOrder) ?? this.#unread(sql);
  }

  /** Where one column of a table or view comes from: itself, and all that it is made of. */
  column(table: string, column: string): Origins {
    const own = this.#find(tablePath(table).map((part) => part.toLowerCase()));
    const found = own.flatMap((item) => this.#table(item).result.named(column.toLowerCase()) ?? []);
    return found.length > 0 ? found : [originAt(table, column)];
  }

  /** `schema` is where a view's bare names may be looked for first. Undefined if it cannot be read, or is too tangled. */
  #trace(
    sql: string,
    schema: readonly string[] = [],
    sources: readonly Source[] = [],
    inOrder = false,
  ): Trace | undefined {
    const parsed = sql.length > MAX_LENGTH ? undefined : parse(sql, this.#dialect);
    if (!parsed) return undefined;
    const read: Origins[] = [];
    const named = new Set<TableSchema>();
    let steps = 0;
    const spend = (cost: number): void => {
      steps += cost;
      if (steps > MAX_STEPS) throw new UnreadableSql();
    };
    const tracing: Tracing = {
      sql,
      dialect: this.#dialect,
      root: inOrder ? undefined : parsed,
      influence: this.options.influence === true,
      comparisons: [],
      named: [],
      isRoutine: (name) => this.#routines.has(name),
      query: (query, scope, after = []) => {
        spend(1 + (query.end - query.start) / 50);
        const relation = traceQuery(query, scope, after);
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
    const result = ifReadable(() => tracing.query(parsed, { tracing, ctes: new Map(), sources }));
    const { comparisons } = tracing;
    const mindsOrder = tracing.influence && takesInOrder(parsed);
    return (
      result && { result, read: merge(read), named: merge(tracing.named), comparisons, mindsOrder, tables: [...named] }
    );
  }

  /** Of a query that cannot be read, any word may be a table or a column, and any constant may be held against it. */
  #unread(sql: string): Trace {
    const tokens = sql.length > MAX_LENGTH ? [] : tokenize(sql, this.#dialect);
    if (!is(tokens[0], "select", "with", "from", "(")) return UNTRACED;
    const words = unique(tokens.flatMap((token) => nameOf(token) ?? []));
    const tables = words.flatMap((word) => this.#byLastName.get(word) ?? []);
    const follows = (i: number): boolean => is(tokens[i - 1], "from", "join");
    const strangers = tokens.filter((_, i) => [i, i - 2, i - 4].some(follows)).flatMap((token) => nameOf(token) ?? []);
    const holders = [null, ...unique(strangers).slice(0, MAX_STEPS / words.length)];
    const origins = [
      ...tables.flatMap((table) => this.#table(table).result.all),
      ...holders.flatMap((table) => words.map((word) => originAt(table, word))),
    ];
    const isKnown = (name: string): boolean => tables.some((table) => findNamed([table, ...table.columns], name));
    const constants = tokens
      .filter(({ kind, value }) => kind === "string" || kind === "number" || (kind === "quoted" && !isKnown(value)))
      .map(({ value }) => value);
    return { ...UNTRACED, comparisons: [{ origins, constants }], tables };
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
    const schema = tablePath(table.toLowerCase()).slice(-2, -1);
    const trace = this.#trace(this.#views.get(table) ?? "", schema) ?? UNTRACED;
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
        // A server may list the expression with each of its quotes escaped.
        const read = (text: string): Trace | undefined => this.#trace(`SELECT (${text}\n)`, [], sources);
        const { result } = read(sql) ?? read(sql.replace(/\\(.)/g, "$1")) ?? UNTRACED;
        const output = outputs.find(({ name }) => name === column.toLowerCase());
        const origins = merge([output?.origins ?? [], computed(result.all)]);
        pending ||= output !== undefined && origins.length > output.origins.length;
        if (output) output.origins = origins;
      }
    }
    const all = new Relation(outputs, this.options.partlyKnown?.includes(table) ? [originAt(table, null)] : undefined);
    return {
      result: this.#partlyInvisible.has(table) ? all.unordered() : all,
      read: [],
      named: [],
      comparisons: [],
      tables: [],
    };
  }
}
