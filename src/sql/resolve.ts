import { findNamed, findTable, sameName, tableName } from "../core/names.js";
import type { Dialect, TableSchema } from "../core/schema.js";
import { at, bodyOf, descend, identifier, isQuery, kindOf, type Node, nodesIn, unwrap } from "./tree.js";

/** A column of a base table, spelt as the schema does where the schema has it. */
export interface ColumnRef {
  readonly table: string;
  readonly column: string;
}

/** Something that a SELECT reads from. */
export interface Source {
  readonly alias: string;
  /** Null for a CTE or a subquery. */
  readonly table: string | null;
  readonly node: Node;
  readonly columns: readonly Output[];
}

export interface Output {
  readonly name: string;
  /** Null where it is computed. */
  readonly ref: ColumnRef | null;
  /** The expression that a SELECT gives it. */
  readonly item?: Node;
  /** What each branch of a UNION, or row of VALUES, has in its place. */
  readonly branches?: readonly Output[];
}

export interface Scope {
  readonly select: Node;
  readonly sources: readonly Source[];
  readonly parent: Scope | undefined;
}

export type Clause = "select" | "where" | "group" | "order";

export interface ColumnUse extends ColumnRef {
  readonly node: Node;
  readonly clause: Clause;
  readonly scope: Scope;
  readonly source: Source;
}

type Ctes = ReadonlyMap<string, readonly Output[]>;

const CLAUSES: Readonly<Record<string, Clause>> = {
  expressions: "select",
  where_clause: "where",
  having: "where",
  qualify: "where",
  group_by: "group",
  order_by: "order",
};

/** Traces each column of a query to its base table, through aliases, CTEs and subqueries. */
export class Resolver {
  /** Inner SELECTs come before the one that reads from them. */
  readonly scopes: Scope[] = [];
  readonly uses = new Map<Node, ColumnUse>();
  /** What each name of a column stands for, computed ones too. */
  readonly outputs = new Map<Node, Output>();
  /** Names in double quotes that SQLite reads as text, because no such column exists. */
  readonly quotedText = new Set<Node>();
  readonly #tables: readonly TableSchema[];
  readonly #dialect: Dialect;

  constructor(root: Node, tables: readonly TableSchema[], dialect: Dialect) {
    this.#tables = tables;
    this.#dialect = dialect;
    this.#query(root, undefined, new Map());
  }

  #query(node: Node, parent: Scope | undefined, outer: Ctes): readonly Output[] {
    const body = bodyOf(node);
    const ctes = new Map(outer);
    for (const cte of nodesIn(at(body, "with")?.ctes)) {
      const name = identifier(cte.alias)?.toLowerCase() ?? "";
      if (at(body, "with")?.recursive) ctes.set(name, []);
      ctes.set(name, renamed(this.#query(at(cte, "this") ?? {}, parent, ctes), cte.columns));
    }
    if (kindOf(node) === "select") return this.#select(node, parent, ctes);
    const rows = kindOf(node) === "values" ? nodesIn(body.expressions) : [];
    const parts = [body.this, body.left, body.right].flatMap(nodesIn).filter((part) => isQuery(part) || part.values);
    const all = [
      ...parts.map((part) => this.#query(part, parent, ctes)),
      ...rows.map((row) => nodesIn(row.expressions).map((item): Output => ({ name: "", ref: null, item }))),
    ];
    return (all[0] ?? []).map((column, i) => ({ ...column, branches: all.flatMap((own) => own[i] ?? []) }));
  }

  #select(select: Node, parent: Scope | undefined, ctes: Ctes): readonly Output[] {
    const body = bodyOf(select);
    const sources: Source[] = [];
    const scope: Scope = { select, sources, parent };
    for (const item of fromItems(body)) sources.push(this.#source(item, scope, ctes));
    this.scopes.push(scope);

    const items = nodesIn(body.expressions);
    const aliases = items.flatMap((item) => identifier(at(item, "alias")?.alias) ?? []);
    const visit = (part: unknown, clause: Clause): void => {
      const inner = new Set<Node>();
      for (const node of nodesIn(part).flatMap(descend)) {
        if (isQuery(node)) this.#query(node, scope, ctes);
        const names = inner.has(node) ? undefined : columnPath(node, scope);
        if (!names) continue;
        this.#column(node, names, scope, clause, aliases);
        for (const below of descend(node)) inner.add(below);
      }
    };
    for (const [key, clause] of Object.entries(CLAUSES)) visit(body[key], clause);
    visit(joinConditions(body), "where");

    return items.flatMap((item): readonly Output[] => {
      const starOf = identifier(at(item, "star")?.table);
      if (kindOf(item) === "star") {
        return sources.filter(({ alias }) => sameName(alias, starOf ?? alias)).flatMap(({ columns }) => columns);
      }
      const inner = unwrap(item, "alias", "paren");
      const name = identifier(at(item, "alias")?.alias) ?? identifier(at(inner, "column")?.name) ?? "";
      return [{ name, ref: this.uses.get(inner) ?? null, item: inner }];
    });
  }

  #source(node: Node, scope: Scope, ctes: Ctes): Source {
    const body = bodyOf(node);
    const alias = identifier(body.alias);
    if (kindOf(node) !== "table") {
      const columns = isQuery(node) ? this.#query(node, body.lateral ? scope : scope.parent, ctes) : [];
      return { alias: alias ?? "", table: null, node, columns: renamed(columns, body.column_aliases) };
    }
    const name = identifier(body.name) ?? "";
    const schema = identifier(body.schema);
    const cte = schema === undefined ? ctes.get(name.toLowerCase()) : undefined;
    if (cte) return { alias: alias ?? name, table: null, node, columns: cte };
    const written = tableName(schema === undefined ? [name] : [schema, name]);
    const known = findTable(this.#tables, written);
    const table = known?.name ?? written;
    const columns = (known?.columns ?? []).map(({ name: column }) => ({ name: column, ref: { table, column } }));
    return { alias: alias ?? name, table, node, columns };
  }

  #column(node: Node, names: readonly string[], scope: Scope, clause: Clause, aliases: readonly string[]): void {
    const body = bodyOf(node);
    const [name = "", qualifier, schema] = names.toReversed();
    const isAlias = qualifier === undefined && aliases.some((alias) => sameName(alias, name));
    if (isAlias && clause === "order") return;
    const named = visibleSources(scope).filter(({ alias }) => sameName(alias, qualifier ?? alias));
    const inSchema = named.filter(
      (item) => schema !== undefined && sameName(identifier(bodyOf(item.node).schema) ?? "", schema),
    );
    const candidates = inSchema.length > 0 ? inSchema : named;
    const source = candidates.find(({ columns }) => findNamed(columns, name));
    if (source) {
      const output = findNamed(source.columns, name);
      if (output) this.outputs.set(node, output);
      const ref = output?.ref;
      if (ref) this.uses.set(node, { table: ref.table, column: ref.column, node, clause, scope, source });
    } else if (this.#dialect === "sqlite" && qualifier === undefined && at(body, "name")?.quoted && !isAlias) {
      this.quotedText.add(node);
    } else if (!isAlias && candidates[0]?.table && (qualifier !== undefined || scope.sources.length === 1)) {
      // No schema has this column, but only one table can be meant.
      this.uses.set(node, { table: candidates[0].table, column: name, node, clause, scope, source: candidates[0] });
    }
  }
}

/** The names in `c`, `t.c` or `s.t.c`. The parser reads the last as a field of the column `s.t`, which it may be. */
function columnPath(node: Node, scope: Scope): string[] | undefined {
  const namesOf = (part: Node | undefined): (string | undefined)[] => {
    const { table, name, field } = bodyOf(part);
    if (kindOf(part) === "dot") return [...namesOf(at(bodyOf(part), "this")), identifier(field)];
    return kindOf(part) === "column" ? [...(table ? [identifier(table)] : []), identifier(name)] : [undefined];
  };
  const names = namesOf(node);
  if (!names.every((name) => name !== undefined)) return undefined;
  const isTable = (name = ""): boolean => visibleSources(scope).some(({ alias }) => sameName(alias, name));
  return kindOf(node) === "column" || isTable(names.at(-2)) ? names : undefined;
}

function visibleSources(scope: Scope | undefined): Source[] {
  return scope ? [...scope.sources, ...visibleSources(scope.parent)] : [];
}

function renamed(columns: readonly Output[], names: unknown): readonly Output[] {
  return columns.map((column, i) => ({ ...column, name: identifier(nodesIn(names)[i]) ?? column.name }));
}

function fromItems(body: Node): Node[] {
  const joined = nodesIn(body.joins).flatMap((join) => nodesIn(join.this));
  return [...nodesIn(at(body, "from")?.expressions ?? body.left), ...joined].flatMap((item) =>
    kindOf(item) === "joined_table" ? fromItems(bodyOf(item)) : [item],
  );
}

export function joinConditions(body: Node): Node[] {
  const bracketed = nodesIn(at(body, "from")?.expressions).flatMap((item) => nodesIn(item.joined_table));
  return [...nodesIn(body.joins).flatMap((join) => nodesIn(join.on)), ...bracketed.flatMap(joinConditions)];
}
