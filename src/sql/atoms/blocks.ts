import { findTable, sameName, tableName } from "../../core/names.js";
import { type Definitions, type Dialect, type TableSchema, typeFamily } from "../../core/schema.js";
import { parse } from "../syntax/parse.js";
import type { Expr, From, Item, Name, Query, Select, Sort } from "../syntax/tree.js";
import { equality, isAggregate, isOverRows, operation } from "./canonical.js";
import { type Cte, type Ctes, outermost, outputNamed, type Relation, type Scope } from "./scope.js";
import { type Block, descend, type Output, type Source, type Term, UNWRITABLE } from "./term.js";
import { Terms } from "./terms.js";

/** What a query's names are looked up in. */
export interface Known {
  readonly dialect: Dialect;
  readonly tables: readonly TableSchema[];
  /** The views to look through. */
  readonly views?: Definitions["views"];
}

type Outside = Pick<Scope, "text" | "ctes" | "parent">;

/** Reads a query into blocks of terms on base tables. */
export class Blocks {
  readonly terms: Terms;
  /** The views that were looked through. */
  readonly views: string[] = [];
  readonly sources: Source[] = [];
  /** The columns that USING or NATURAL sets equal, with what is joined there. */
  readonly shared: { readonly what: Expr; readonly outputs: readonly [Output, Output] }[] = [];
  readonly #known: Known;
  readonly #openViews = new Set<string>();
  readonly #defined: Map<Query, Block> | undefined;

  /** A CTE is read afresh at each use, since each has its own rows, or else once, whether it is used or not. */
  constructor(known: Known, ctes: "at each use" | "once") {
    this.#known = known;
    this.#defined = ctes === "once" ? new Map() : undefined;
    this.terms = new Terms(known.dialect, (query, scope) => this.read(query, { ...scope, parent: scope }));
  }

  read(query: Query, outside: Outside): Block {
    const ctes = query.ctes.reduce<Ctes>((visible, written) => {
      const cte = { ...written, visible };
      this.terms.step(visible.size / 10);
      this.#defined?.set(cte.query, this.#cte(cte, outside));
      return new Map(visible).set(cte.name.toLowerCase(), cte);
    }, outside.ctes);
    const within = { ...outside, ctes };
    const order = query.parts.length === 1 ? query.order : [];
    const [first, ...rest] = query.parts.map(({ operator, body }) => ({
      block: body.kind === "query" ? this.read(body, within) : this.#select(body, order, within),
      excluded: operator === "except",
    }));
    if (!first || rest.length === 0) return first?.block ?? newBlock();
    const outputs = first.block.outputs.map(({ name, term }, i): Output => {
      const branches = [first, ...rest].flatMap(({ block }) => block.outputs[i] ?? []);
      const others = branches.map((branch) => branch.term).filter(({ key }) => key !== term.key);
      const args = [term, ...others];
      return {
        name,
        branches,
        term: others.length > 0 ? operation({ name: "union", args, sql: UNWRITABLE }) : term,
      };
    });
    return { ...newBlock(), inner: [first, ...rest], outputs };
  }

  #select(select: Select, order: readonly Sort[], outside: Outside): Block {
    const block = { ...newBlock(), distinct: select.distinct };
    const scope: Scope = { ...outside, block, relations: [], windows: select.windows };
    const termOf = (expr: Expr): Term => this.terms.of(expr, scope);
    for (const from of select.from) {
      const relation = this.#relation(from, scope);
      for (const outputs of keysShared(from, relation, scope.relations)) {
        block.filters.push(equality(outputs[0].term, outputs[1].term));
        this.shared.push({ what: from.what, outputs });
      }
      scope.relations.push(relation);
    }
    for (const item of select.items) block.outputs.push(...this.#outputs(item, scope));
    block.filters.push(...[...select.from.flatMap(({ on }) => on ?? []), ...select.filters].map(termOf));
    // Here a number is a place in the list, and an alias comes before a column.
    const listed = (expr: Expr): Term | undefined => {
      if (expr.kind === "constant") return block.outputs[Number(expr.value) - 1]?.term;
      const output =
        expr.kind === "name" && expr.path.length === 1 ? outputNamed(block.outputs, expr.path.join()) : undefined;
      // One that came by `*` is named here for the first time.
      if (output?.term.kind === "column" && !output.expr) termOf(expr);
      return output?.term;
    };
    const plain = block.outputs.map(({ term }) => term).filter((term) => !descend(term).some(isAggregate));
    block.groups.push(...(select.groups === "all" ? plain : select.groups.map((expr) => listed(expr) ?? termOf(expr))));
    block.distinctOn.push(...select.distinctOn.map((expr) => listed(expr) ?? termOf(expr)));
    block.order.push(...order.map(({ expr, descending }) => ({ term: listed(expr) ?? termOf(expr), descending })));
    return block;
  }

  #outputs({ expr, alias }: Item, scope: Scope): Output[] {
    if (expr.kind !== "star") {
      const term = this.terms.of(expr, scope);
      const name = alias ?? (expr.kind === "name" ? expr.path.at(-1) : undefined);
      const at = scope.text.own ? expr : undefined;
      return [{ name, at, expr, term: alias === undefined ? term : { ...term, names: [...term.names, alias] } }];
    }
    const replaced = expr.replace.flatMap((item) => this.#outputs(item, scope));
    const all = scope.relations.flatMap(({ alias: own, outputs }) =>
      sameName(own, expr.path.at(-1) ?? own) ? outputs : [],
    );
    this.terms.step(all.length);
    return all
      .filter(({ name = "" }) => !expr.except.some((other) => sameName(other, name)))
      .map((output) => outputNamed(replaced, output.name ?? "") ?? { ...output, at: undefined });
  }

  #relation({ what, alias, columns, join }: From, scope: Scope): Relation {
    const inner = (block: Block, name: string, names: readonly string[]): Relation => {
      block.name ??= name;
      scope.block.inner.push({ block, excluded: join.includes("anti") });
      const outputs = block.outputs.map((output, i) => ({ ...output, name: columns[i] ?? names[i] ?? output.name }));
      return { alias: alias ?? name, outputs };
    };
    if (what.kind === "subquery") return inner(this.read(what.query, { ...scope, parent: scope }), alias ?? "", []);
    if (what.kind === "call") {
      const term = { ...this.terms.of(what, scope), sql: UNWRITABLE };
      return { alias: alias ?? what.name, outputs: [...columns, alias ?? what.name].map((name) => ({ name, term })) };
    }
    const name = what.path.at(-1) ?? "";
    const cte = what.path.length === 1 ? scope.ctes.get(name.toLowerCase()) : undefined;
    const block = cte && (this.#defined?.get(cte.query) ?? this.#cte(cte, { ...scope, parent: undefined }));
    if (block) return inner(block, cte.name, cte.columns);
    const table = findTable(this.#known.tables, tableName(what.path.slice(-2)));
    const view = table && this.#view(table);
    const names = table?.columns.map((column) => column.name) ?? [];
    return view ? inner(view, name, names) : this.#table(what, alias, table, scope);
  }

  #cte(cte: Cte, { text, parent }: Outside): Block {
    this.terms.step(50);
    // Inside a recursive CTE, its own name offers nothing more.
    const empty = { ...cte, query: { ...cte.query, parts: [], ctes: [] } };
    const isTable = findTable(this.#known.tables, cte.name) !== undefined;
    const ctes = isTable ? cte.visible : new Map(cte.visible).set(cte.name.toLowerCase(), empty);
    return this.read(cte.query, { text, ctes, parent });
  }

  #table(what: Name, alias: string | undefined, known: TableSchema | undefined, scope: Scope): Relation {
    const source: Source = {
      id: this.sources.length,
      table: known?.name ?? tableName(what.path.slice(-2)),
      alias: alias ?? what.path.at(-1) ?? "",
      aliased: alias !== undefined,
      at: scope.text.own ? { start: what.start, end: what.end } : undefined,
    };
    this.sources.push(source);
    scope.block.sources.push(source);
    const columns = known?.columns ?? [];
    this.terms.step(columns.length / 10);
    const outputs = columns.map(({ name, type }) => ({
      name,
      term: this.terms.column(source, name, typeFamily(type)),
    }));
    return { alias: source.alias, source, outputs };
  }

  /** A view that sums up or picks rows has a grain of its own, and so counts as a table. */
  #view({ name }: TableSchema): Block | undefined {
    const sql = this.#known.views?.find((view) => view.name === name)?.sql;
    const query = sql && !this.#openViews.has(name) ? parse(sql, this.#known.dialect) : undefined;
    if (!sql || !query || query.parts.length > 1 || query.limits.length > 0) return undefined;
    this.#openViews.add(name);
    const block = this.read(query, outermost(sql, false));
    this.#openViews.delete(name);
    if (!this.#isPlain(block)) return undefined;
    this.views.push(name);
    return block;
  }

  #isPlain({ sources, inner, outputs, filters, groups, distinct, distinctOn }: Block): boolean {
    const terms = descend(...outputs.map(({ term }) => term), ...filters);
    return (
      sources.length + inner.length > 0 &&
      !distinct &&
      groups.length + distinctOn.length === 0 &&
      !terms.some(isOverRows) &&
      sources.every(({ table }) => findTable(this.#known.tables, table)) &&
      inner.every(({ block }) => this.#isPlain(block))
    );
  }
}

function newBlock(): Block {
  const lists = { sources: [], inner: [], outputs: [], filters: [], groups: [], order: [], distinctOn: [] };
  return { name: undefined, distinct: false, ...lists };
}

/** What USING or NATURAL sets equal. */
function keysShared(
  { using, join }: From,
  { outputs }: Relation,
  before: readonly Relation[],
): (readonly [Output, Output])[] {
  const names = join.includes("natural") ? outputs.flatMap(({ name }) => name ?? []) : using;
  return names.flatMap((name) => {
    const [left, right] = [before.flatMap((other) => other.outputs), outputs].map((own) => outputNamed(own, name));
    return left && right ? [[left, right] as const] : [];
  });
}
