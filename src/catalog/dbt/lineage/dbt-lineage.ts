import { groupBy, unique } from "../../../core/collections.js";
import { findNamed, sameName, tableName } from "../../../core/names.js";
import type { Dialect, TableSchema } from "../../../core/schema.js";
import { nearestDialect } from "../../../sql/dialects/index.js";
import { computed, type Origins } from "../../../sql/origins/origin.js";
import { Relation } from "../../../sql/origins/relation.js";
import { type Trace, Tracer } from "../../../sql/origins/tracer.js";
import { type ColumnRead, type Derived, derive, distinctReads, readInOrder } from "../../lineage/derive.js";
import { bareName, catalogFile } from "../shapes.js";
import { type CompiledNode, compiledManifest } from "./shapes.js";
import { laterWords, storedQuery, withDottedFields } from "./stored-query.js";

/**
 * Each `table` is a node's id, and never an ephemeral model's, since those are looked through. Where its SQL cannot
 * be read, as in a Python model or one that was not compiled, nothing is `exact` and no column comes from anywhere.
 */
export interface ModelLineage extends Derived {
  readonly readable: boolean;
  /** It has no columns but those listed. Without catalog.json, a `*` on a source gives some that are not known. */
  readonly complete: boolean;
}

interface Shape {
  readonly names: readonly string[];
  readonly complete: boolean;
  readonly ordered: boolean;
}

/** By id, for each model and snapshot, with parents first. It takes the parsed JSON of manifest.json and catalog.json. */
export function dbtLineage(manifest: unknown, catalog?: unknown): Map<string, ModelLineage> {
  return new Project(manifest, catalog).lineage();
}

class Project {
  readonly #engine: string;
  readonly #dialect: Dialect;
  readonly #nodes: ReadonlyMap<string, CompiledNode>;
  readonly #byLastName: ReadonlyMap<string, readonly string[]>;
  readonly #shapes = new Map<string, Shape>();
  readonly #traced = new Map<string, { trace: Trace; values: Relation; ids: ReadonlyMap<string, string> }>();

  constructor(manifest: unknown, catalog: unknown) {
    const { metadata, nodes, sources } = compiledManifest.parse(manifest);
    const seen = catalogFile.safeParse(catalog).data;
    this.#engine = metadata.adapter_type;
    this.#dialect = nearestDialect(this.#engine);
    const all = Object.entries({ ...nodes, ...sources });
    this.#nodes = new Map(all.filter(([, node]) => /^(model|snapshot|seed|source)$/.test(node.resource_type)));
    const stored = [...this.#nodes.keys()].filter((id) => !this.#isInlined(id));
    this.#byLastName = groupBy(stored, (id) => this.#path(id).at(-1)?.toLowerCase() ?? "");
    for (const [id, node] of this.#nodes) {
      const built = Object.values((seen?.nodes[id] ?? seen?.sources[id])?.columns ?? {}).sort(
        (a, b) => a.index - b.index,
      );
      const names = (built.length > 0 ? built : Object.values(node.columns)).map(({ name }) => bareName(name));
      this.#shapes.set(id, { names, complete: built.length > 0, ordered: built.length > 0 });
    }
  }

  lineage(): Map<string, ModelLineage> {
    const order = this.#inOrder().filter((id) => /^(model|snapshot)$/.test(this.#node(id).resource_type));
    for (const id of order) this.#trace(id);
    const traces = new Map([...this.#traced].map(([id, { trace }]) => [id, trace]));
    for (const id of readInOrder(traces, (reader, table) => this.#traced.get(reader)?.ids.get(table) ?? table))
      this.#trace(id, true);
    // From the last to the first, since a model tells which columns a parent has that only a `*` gave it.
    const found = order.toReversed().map((id) => {
      const own = this.#derive(id);
      for (const { table, column } of [...own.named, ...own.columns.flatMap(({ from }) => from)]) {
        const shape = this.#shape(table);
        if (!shape.names.some((name) => sameName(name, column)))
          this.#shapes.set(table, { ...shape, names: [...shape.names, column] });
      }
      return [id, own] as const;
    });
    return new Map(found.reverse());
  }

  #trace(id: string, inOrder = false): void {
    const node = this.#node(id);
    if (node.language === "python" || !(node.compiled_code || node.compiled_sql)) return;
    const sql = withDottedFields(storedQuery(node), this.#engine, this.#dialect);
    // A table may be named with no `ref()`, and the model's own is named by `this`.
    const others = unique(sql.toLowerCase().match(/[\p{L}\d_$]+/gu) ?? []).flatMap(
      (word) => this.#byLastName.get(word) ?? [],
    );
    const ids = new Map([...others, id, ...this.#parents(id)].map((one) => [tableName(this.#path(one)), one]));
    const tables = [...ids].map(([name, one]): TableSchema => {
      const columns = this.#shape(one).names.map((column) => ({ name: column, type: "", description: "" }));
      return { name, kind: "table", description: "", columns, primaryKey: [], foreignKeys: [] };
    });
    const lacking = (what: "complete" | "ordered"): string[] =>
      [...ids].flatMap(([name, one]) => (this.#shape(one)[what] ? [] : name));
    const definitions = { views: [], generated: [], fields: [], routines: [], partlyInvisible: lacking("ordered") };
    const traceBy = (influence: boolean): Trace =>
      new Tracer(tables, definitions, this.#dialect, null, { influence, partlyKnown: lacking("complete") }).query(
        sql,
        inOrder,
      );
    const trace = traceBy(true);
    if (trace.result === Relation.UNTOLD) return;
    this.#traced.set(id, { trace, values: traceBy(false).result, ids });
    this.#shapes.set(id, shapeOf(trace.result, this.#shape(id)));
  }

  #derive(id: string): ModelLineage {
    const { names, complete } = this.#shape(id);
    const parents = this.#parents(id);
    const traced = this.#traced.get(id);
    if (!traced) {
      const columns = names.map((name) => ({ name, from: [], unchanged: false }));
      return {
        readable: false,
        complete,
        columns,
        rows: [],
        named: [],
        tables: parents.map((table) => ({ table, exact: false })),
      };
    }
    const own = derive(traced.trace, names);
    const idOf = (table: string): string => traced.ids.get(table) ?? table;
    // What it reads of its own table came from its parents in an earlier run.
    const fromParents = (reads: readonly ColumnRead[]): ColumnRead[] => {
      const all = new Set(reads);
      for (const { table, column } of all)
        if (idOf(table) === id) for (const read of findNamed(own.columns, column)?.from ?? []) all.add(read);
      return distinctReads(
        [...all].flatMap(({ table, column }) => (idOf(table) === id ? [] : { table: idOf(table), column })),
      );
    };
    const values = traced.values
      .aligned(names)
      .map((origins) => origins.map((one) => ({ ...one, table: one.table && idOf(one.table) })));
    const shownIn = (place: number, seen = new Set([place])): Origins =>
      (values[place] ?? []).flatMap((origin) => {
        if (origin.table !== id) return origin;
        const earlier = names.findIndex((name) => sameName(name, origin.column ?? ""));
        return seen.has(earlier) ? [] : computed(shownIn(earlier, seen.add(earlier)));
      });
    const starred = new Set(
      traced.trace.result.rest?.flatMap(({ table, column }) => (table && !column ? idOf(table) : [])),
    );
    const exact = new Map(own.tables.map((one) => [idOf(one.table), one.exact]));
    const later = exact.has(id) ? { words: new Set<string>(), whole: true } : laterWords(this.#node(id));
    const picking = [...later.words].flatMap((word) => [
      ...(findNamed(own.columns, word)?.from ?? []),
      ...parents.flatMap((table) =>
        this.#shape(table).names.flatMap((column) => (sameName(column, word) ? { table, column } : [])),
      ),
    ]);
    const isWhole = (table: string): boolean => later.whole && (later.words.size === 0 || this.#shape(table).complete);
    return {
      readable: true,
      complete,
      columns: own.columns.map((column, i) => ({ ...column, from: fromParents(column.from), shown: shownIn(i) })),
      rows: fromParents([...own.rows, ...picking]),
      named: fromParents([...own.named, ...picking]),
      tables: unique([...parents, ...exact.keys()])
        .filter((table) => table !== id)
        .map((table) => ({ table, exact: exact.get(table) === true && isWhole(table), passesOn: starred.has(table) })),
    };
  }

  #inOrder(): string[] {
    const [seen, order] = [new Set<string>(), [] as string[]];
    const visit = (id: string): void => {
      if (seen.has(id) || !this.#nodes.has(id)) return;
      seen.add(id);
      for (const parent of this.#node(id).depends_on.nodes) visit(parent);
      order.push(id);
    };
    for (const id of this.#nodes.keys()) visit(id);
    return order;
  }

  #parents(id: string): string[] {
    const all = new Set(this.#node(id).depends_on.nodes);
    for (const one of all)
      if (this.#isInlined(one)) for (const parent of this.#node(one).depends_on.nodes) all.add(parent);
    return [...all].filter((one) => this.#nodes.has(one) && !this.#isInlined(one));
  }

  #isInlined(id: string): boolean {
    return this.#nodes.get(id)?.config.materialized === "ephemeral";
  }

  #path(id: string): string[] {
    const { database, schema, identifier, alias, name } = this.#node(id);
    return [database, schema, identifier || alias || name].filter(Boolean).map(bareName);
  }

  #node(id: string): CompiledNode {
    return this.#nodes.get(id) as CompiledNode;
  }

  #shape(id: string): Shape {
    return this.#shapes.get(id) as Shape;
  }
}

/** The SQL is believed where it tells every column, since catalog.json may be from an earlier build. */
function shapeOf({ columns, rest }: Relation, listed: Shape): Shape {
  const spellings = new Map(listed.names.map((name) => [name.toLowerCase(), name]));
  const told = unique(columns.flatMap(({ name }) => (name === undefined ? [] : (spellings.get(name) ?? name))));
  const complete = told.length > 0 && !rest?.length && columns.every(({ name }) => name !== undefined);
  const ordered = !rest && told.length === columns.length;
  if (complete) return { names: told, complete, ordered };
  return listed.complete ? listed : { names: unique([...told, ...listed.names]), complete, ordered: false };
}
