import type { Analysis, Comparison, Expression, LiteralUse } from "./analyse.js";
import type { Parser } from "./parser.js";
import type { Literal } from "./quote.js";
import type { ColumnUse, Scope, Source } from "./resolve.js";
import { at, bodyOf, type Node, type Rewrites, rewrite } from "./tree.js";

/** A small change to one query. Several can be made together. */
export type Edit = Rewrites;

/** The expression as SQL, with each column under its table's name, or under the name that `qualify` gives. */
export function writeExpression(
  { node, uses, literals }: Pick<Expression, "node" | "uses" | "literals">,
  parser: Parser,
  qualify: (use: ColumnUse) => string = (use) => parser.quote.table(use.table),
): string {
  const columns: Rewrites = uses.map((use) => [
    use.node,
    () => parser.expression(`${qualify(use)}.${parser.quote.name(use.column)}`),
  ]);
  // SQLite's "text" becomes 'text', which every reader takes for what it is.
  const texts: Rewrites = literals
    .filter((literal) => "column" in literal.node)
    .map((literal) => [literal.node, () => parser.expression(parser.quote.literal(literal))]);
  return parser.write(rewrite(node, [...columns, ...texts]));
}

/** Makes edits to one query. Those that borrow from another query give undefined where the two do not fit. */
export class Editor {
  readonly #query: Analysis;
  readonly #parser: Parser;

  constructor(query: Analysis, parser: Parser) {
    this.#query = query;
    this.#parser = parser;
  }

  apply(edits: readonly Edit[]): string {
    return this.#parser.write(rewrite(this.#query.root, edits.flat()));
  }

  replaceLiteral(literal: LiteralUse, value: Literal): Edit {
    return this.#replace(literal.node, this.#parser.quote.literal(value));
  }

  replaceValues({ node, use }: Comparison, values: readonly Literal[]): Edit {
    const list = values.map((value) => this.#parser.quote.literal(value)).join(", ");
    return this.#replace(node, `${this.#parser.write(use.node)} IN (${list})`);
  }

  /** A column of the same table, or of another one that is read in the same SELECT. */
  replaceColumn(uses: readonly ColumnUse[], column: string, table?: string): Edit {
    const { name } = this.#parser.quote;
    return uses.flatMap(({ node, source, scope }) => {
      const from = (table ?? source.table) === source.table ? source : scope.sources.find((own) => own.table === table);
      return from?.table ? this.#replace(node, `${name(from.alias)}.${name(column)}`) : [];
    });
  }

  /** Puts the column inside other SQL, wherever it is first read. */
  wrapColumn(uses: readonly ColumnUse[], around: (column: string) => string): Edit {
    return uses
      .filter(({ source }) => source.table !== null)
      .map(({ node }) => [node, (column) => this.#parser.expression(`(${around(this.#parser.write(column))})`)]);
  }

  scaleColumn(uses: readonly ColumnUse[], divisor: number): Edit {
    return this.wrapColumn(uses, (column) =>
      divisor >= 1 ? `${column} / ${divisor}.0` : `${column} * ${Math.round(1 / divisor)}`,
    );
  }

  replaceTable(source: Source, table: string): Edit {
    return this.#readFrom(source, this.#parser.quote.table(table));
  }

  /** Reads one row for each value of the key and of the columns that the query uses. */
  deduplicate(source: Source & { readonly table: string }, key: string): Edit {
    const { name, table } = this.#parser.quote;
    const used = this.#query.uses.filter((use) => use.source === source).map(({ column }) => column);
    return this.#readFrom(
      source,
      `(SELECT DISTINCT ${[...new Set([key, ...used])].map(name).join(", ")} FROM ${table(source.table)})`,
    );
  }

  removeFilter({ node }: { readonly node: Node }): Edit {
    return this.#replace(node, "1 = 1");
  }

  /** Puts another query's expression in place of one of this query's. */
  replaceExpression(own: Expression, borrowed: Expression): Edit | undefined {
    const sql = this.#inScope(borrowed, own.scope);
    return sql === undefined ? undefined : this.#replace(own.node, sql);
  }

  /** Adds another query's filter. If its table is not read here, it is reached along that query's joins. */
  addFilter(filter: Expression, from: Analysis): Edit | undefined {
    for (const scope of this.#query.scopes) {
      const sql = this.#inScope(filter, scope);
      if (sql !== undefined) return this.#and(scope, sql);
    }
    const [first] = filter.uses;
    if (!first || filter.uses.some(({ source }) => source !== first.source)) return undefined;
    return this.#reach(writeExpression(filter, this.#parser), [first.source], from);
  }

  /** `condition` is on the last source of the path. */
  #reach(condition: string, path: readonly Source[], from: Analysis): Edit | undefined {
    const { quote } = this.#parser;
    for (const [near, far] of from.joins.flatMap(([a, b]) => [[a, b] as const, [b, a] as const])) {
      if (near.source !== path.at(-1) || path.includes(far.source)) continue;
      const keys = `(SELECT ${quote.column(near.table, near.column)} FROM ${quote.table(near.table)} WHERE ${condition})`;
      const scope = this.#query.scopes.find(({ sources }) => sources.some(({ table }) => table === far.table));
      const own = scope?.sources.find(({ table }) => table === far.table);
      if (!scope || !own) {
        const further = this.#reach(`${quote.column(far.table, far.column)} IN ${keys}`, [...path, far.source], from);
        if (further) return further;
        continue;
      }
      // An id that was guessed for the same key gives way.
      const guesses = this.#query.comparisons.filter(({ use }) => use.source === own && use.column === far.column);
      return [
        ...guesses.flatMap((guess) => this.removeFilter(guess)),
        ...this.#and(scope, `${quote.name(own.alias)}.${quote.name(far.column)} IN ${keys}`),
      ];
    }
    return undefined;
  }

  #readFrom(source: Source, sql: string): Edit {
    const select = this.#parser.parse(`SELECT 1 FROM ${sql} AS ${this.#parser.quote.name(source.alias)}`);
    const from = at(select, "select", "from")?.expressions;
    return Array.isArray(from) ? [[source.node, () => from[0]]] : [];
  }

  #inScope(expression: Expression, { sources }: Scope): string | undefined {
    const aliasOf = (use: ColumnUse): string | undefined => sources.find(({ table }) => table === use.table)?.alias;
    if (expression.hasSubquery || expression.uses.some((use) => aliasOf(use) === undefined)) return undefined;
    return writeExpression(expression, this.#parser, (use) => this.#parser.quote.name(aliasOf(use) ?? ""));
  }

  #and(scope: Scope, condition: string): Edit {
    const add = (select: Node): Node => {
      const old = at(select, "select", "where_clause", "this");
      const both = old ? `(${this.#parser.write(old)}) AND (${condition})` : condition;
      return { select: { ...bodyOf(select), where_clause: { this: this.#parser.expression(both) } } };
    };
    return [[scope.select, add]];
  }

  #replace(node: Node, sql: string): Edit {
    return [[node, () => this.#parser.expression(sql)]];
  }
}
