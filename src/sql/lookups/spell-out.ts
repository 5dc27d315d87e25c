import { findTable } from "../../core/names.js";
import type { Definitions, TableSchema } from "../../core/schema.js";
import type { Parser } from "../parser.js";
import { Resolver, type Source } from "../resolve.js";
import { at, bodyOf, identifier, kindOf, type Node, nodesIn, type Rewrites, rewrite } from "../tree.js";

const MAX_VIEWS = 40;
const VIEW = "metamend_view";

export interface Known extends Pick<Definitions, "views"> {
  readonly tables: readonly TableSchema[];
}

/** The same query with each view's SELECT in its place, and each `CASE x WHEN y` as `CASE WHEN x = y`. */
export function spellOut(query: Node, { tables, views }: Known, parser: Parser): Node {
  const { quote } = parser;
  const subquery = ({ table, alias }: Source): Node | undefined => {
    const sql = views.find(({ name }) => name === table)?.sql.replace(/;\s*$/, "");
    const columns = findTable(tables, table ?? "")?.columns.map(({ name }) => quote.name(name));
    if (!sql || !columns) return undefined;
    // Only a CTE can name its columns on every engine.
    const named = `WITH ${VIEW} (${columns.join(", ")}) AS (${sql}\n) SELECT * FROM ${VIEW}`;
    const from = at(parser.parse(`SELECT 1 FROM (${named}) AS ${quote.name(alias)}`), "select", "from");
    return nodesIn(from?.expressions)[0];
  };
  let root = query;
  for (let left = MAX_VIEWS; left > 0; ) {
    const { scopes, uses } = new Resolver(root, tables, parser.dialect);
    const rewrites: Rewrites[number][] = [];
    for (const source of scopes.flatMap(({ sources }) => sources)) {
      const replacement = left > 0 && subquery(source);
      if (!replacement) continue;
      left--;
      rewrites.push([source.node, () => replacement]);
      // A subquery is in no schema.
      for (const use of uses.values())
        if (use.source === source && kindOf(use.node) === "dot")
          rewrites.push([use.node, () => parser.expression(`${quote.name(source.alias)}.${quote.name(use.column)}`)]);
    }
    if (rewrites.length === 0) break;
    root = rewrite(root, rewrites);
  }
  const simple = everyNode(root).filter((node) => at(node, "case", "operand"));
  return rewrite(
    root,
    simple.map((node) => [node, (copy) => searchedCase(copy, parser)]),
  );
}

function searchedCase(node: Node, parser: Parser): Node {
  const body = bodyOf(node);
  const pairs: unknown[][] = Array.isArray(body.whens) ? body.whens : [];
  const equal = bodyOf(parser.expression("1 = 1"));
  const whens = pairs.map(([right, then]) => [{ eq: { ...equal, left: structuredClone(body.operand), right } }, then]);
  return { case: { ...body, operand: null, whens } };
}

/** Whether the node is a SELECT that {@link spellOut} put in a view's place. */
export function isView(node: Node): boolean {
  return identifier(nodesIn(at(node, "select", "with")?.ctes)[0]?.alias) === VIEW;
}

export function childrenOf(node: Node): Node[] {
  return Object.values(node).flatMap(nodesIn);
}

/** Subqueries included, the outer nodes first, and leaving out what is inside a node that `enters` refuses. */
export function everyNode(root: Node, enters: (node: Node) => boolean = () => true): Node[] {
  const nodes = [root];
  for (const node of nodes) if (enters(node)) for (const child of childrenOf(node)) nodes.push(child);
  return nodes;
}
