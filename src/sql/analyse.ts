import type { TableSchema } from "../core/schema.js";
import type { Parser } from "./parser.js";
import type { Literal } from "./quote.js";
import { type ColumnUse, joinConditions, Resolver, type Scope, type Source } from "./resolve.js";
import { at, bodyOf, descend, identifier, isQuery, kindOf, type Node, nodesIn, unwrap } from "./tree.js";

export interface LiteralUse extends Literal {
  readonly node: Node;
}

/** A part of a query, with the columns and constants in it. Those inside a subquery are not counted. */
export interface Expression {
  readonly node: Node;
  readonly scope: Scope;
  readonly uses: readonly ColumnUse[];
  readonly literals: readonly LiteralUse[];
  readonly hasSubquery: boolean;
}

/** A column, as it is stored, against constants. */
export interface Comparison {
  readonly node: Node;
  readonly use: ColumnUse;
  readonly test: "is" | "is-not" | "like" | "range";
  readonly literals: readonly LiteralUse[];
  /** The case that the column is put into first. */
  readonly fold?: "lower" | "upper";
}

export interface Analysis {
  readonly root: Node;
  /** The outermost SELECT first. */
  readonly scopes: readonly Scope[];
  readonly tables: readonly (Source & { readonly table: string })[];
  readonly uses: readonly ColumnUse[];
  readonly comparisons: readonly Comparison[];
  /** Those through LOWER or UPPER, whose constants need not be spelt as the values are. */
  readonly folded: readonly Comparison[];
  /** Each condition that AND joins in a WHERE or an ON, other than those in `joins`. */
  readonly filters: readonly Expression[];
  /** Columns that are set equal, by a join or by `a IN (SELECT b …)`. */
  readonly joins: readonly (readonly [ColumnUse, ColumnUse])[];
  /** Of the outermost SELECT. */
  readonly outputs: readonly Expression[];
  readonly sortKeys: readonly Expression[];
}

const TESTS: Readonly<Record<string, Comparison["test"]>> = {
  eq: "is",
  in: "is",
  neq: "is-not",
  like: "like",
  i_like: "like",
  gt: "range",
  gte: "range",
  lt: "range",
  lte: "range",
  between: "range",
};

/** What a query reads and tests. Undefined where it cannot be parsed. */
export function analyse(sql: string, tables: readonly TableSchema[], parser: Parser): Analysis | undefined {
  const root = parser.parse(sql);
  if (!root) return undefined;
  const resolver = new Resolver(root, tables, parser.dialect);
  const main = resolver.scopes.find(({ select }) => select === firstSelect(root));
  const scopes = [...(main ? [main] : []), ...resolver.scopes.filter((scope) => scope !== main)];
  const expression = (node: Node, scope: Scope): Expression => {
    const parts = descend(node);
    const negated = new Set(parts.map((part) => at(part, "neg", "this")));
    return {
      node,
      scope,
      uses: parts.flatMap((part) => resolver.uses.get(part) ?? []),
      literals: parts.flatMap((part) => (negated.has(part) ? [] : (literalOf(part, resolver) ?? []))),
      hasSubquery: parts.some(isQuery),
    };
  };
  const conditions = scopes.flatMap((scope) => {
    const body = bodyOf(scope.select);
    const all = [...nodesIn(at(body, "where_clause", "this")), ...joinConditions(body)];
    return all.flatMap(conjuncts).map((node) => expression(node, scope));
  });
  const asJoin = ({ node, uses: [a, b, more], literals }: Expression): [ColumnUse, ColumnUse][] =>
    kindOf(node) === "eq" && a && b && !more && a.source !== b.source && literals.length === 0 ? [[a, b]] : [];
  const throughSubquery = ({ node, uses: [outer, more] }: Expression): [ColumnUse, ColumnUse][] => {
    const test = unwrap(node, "not", "paren");
    const [item] = nodesIn(bodyOf(firstSelect(descend(test).find(isQuery))).expressions);
    const inner = item && resolver.uses.get(unwrap(item, "alias"));
    return ["in", "eq"].includes(kindOf(test)) && outer && !more && inner ? [[outer, inner]] : [];
  };
  const compared = scopes.flatMap(({ select }) => comparisonsIn(descend(bodyOf(select)), resolver));
  const mainBody = bodyOf(main?.select);
  const inMain = (nodes: readonly Node[]): Expression[] =>
    main ? nodes.map((node) => expression(unwrap(node, "alias"), main)) : [];
  return {
    root,
    scopes,
    tables: scopes
      .flatMap(({ sources }) => sources)
      .filter((source): source is Source & { table: string } => !!source.table),
    uses: [...resolver.uses.values()],
    comparisons: compared.filter(({ fold }) => !fold),
    folded: compared.filter(({ fold }) => fold),
    filters: conditions.filter((condition) => asJoin(condition).length === 0),
    joins: [...conditions.flatMap(asJoin), ...conditions.flatMap(throughSubquery)],
    outputs: inMain(nodesIn(mainBody.expressions)),
    sortKeys: inMain(nodesIn(at(mainBody, "order_by")?.expressions).flatMap((term) => nodesIn(term.this))),
  };
}

function firstSelect(node: Node | undefined): Node | undefined {
  if (!node || kindOf(node) === "select") return node;
  return firstSelect(at(bodyOf(node), "left") ?? at(bodyOf(node), "this"));
}

function conjuncts(given: Node): Node[] {
  const node = unwrap(given, "paren");
  const { left, right } = bodyOf(node);
  return kindOf(node) === "and" ? [left, right].flatMap(nodesIn).flatMap(conjuncts) : [node];
}

function literalOf(node: Node, resolver: Resolver): LiteralUse | undefined {
  if (resolver.quotedText.has(node)) return { node, type: "text", value: identifier(bodyOf(node).name) ?? "" };
  const negated = at(node, "neg", "this", "literal");
  const literal = negated ?? (kindOf(node) === "literal" ? bodyOf(node) : undefined);
  if (typeof literal?.value !== "string") return undefined;
  return {
    node,
    type: literal.literal_type === "number" ? "number" : "text",
    value: (negated ? "-" : "") + literal.value,
  };
}

function comparisonsIn(nodes: readonly Node[], resolver: Resolver): Comparison[] {
  const negated = new Set(
    nodes.flatMap((node) => nodesIn(at(node, "not", "this"))).map((node) => unwrap(node, "paren")),
  );
  return nodes.flatMap((node): Comparison[] => {
    const test = TESTS[kindOf(node)];
    if (!test) return [];
    const body = bodyOf(node);
    const operands = [body.this, body.left, body.right, body.low, body.high, body.expressions].flatMap(nodesIn);
    const [use, ...others] = operands.flatMap(
      (operand) => resolver.uses.get(unwrap(operand, "paren", "lower", "upper")) ?? [],
    );
    const fold = (["lower", "upper"] as const).find((kind) => operands.some((operand) => kindOf(operand) === kind));
    const literals = operands.flatMap((operand) => literalOf(operand, resolver) ?? []);
    if (!use || others.length > 0 || literals.length === 0) return [];
    const flipped = test === "is" && (negated.has(node) || body.not === true);
    return [{ node, use, test: flipped ? "is-not" : test, literals, ...(fold && { fold }) }];
  });
}
