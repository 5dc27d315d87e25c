import type { Dialect } from "../core/schema.js";
import { DIALECTS } from "./dialects/index.js";
import { columnsAmong } from "./expression.js";
import { AGGREGATES } from "./origins/rows.js";
import { parse } from "./syntax/parse.js";
import { type Call, type Edit, everyNode, type Node, splice } from "./syntax/tree.js";
import { tokenize } from "./tokens.js";

// Rewrites of one expression, such as a metric's formula, that has no query around it.

const HEAD = "SELECT ";

function read(sql: string, dialect: Dialect): Node | undefined {
  const body = parse(HEAD + sql, dialect)?.parts[0]?.body;
  const isAlone = body?.kind === "select" && body.items.length === 1 && body.from.length === 0;
  return isAlone && body.items[0]?.alias === undefined ? body.items[0]?.expr : undefined;
}

const outsideSubqueries = (root: Node): Node[] => everyNode(root, ({ kind }) => kind !== "subquery");
const edited = (sql: string, edits: readonly Edit[]): string => splice(HEAD + sql, edits).slice(HEAD.length);

/**
 * With other SQL for each name that `rename` has some for. A subquery is left as it is, since its names are those of
 * its own tables. Undefined where the expression cannot be read.
 */
export function withNames(
  sql: string,
  dialect: Dialect,
  rename: (path: readonly string[]) => string | undefined,
): string | undefined {
  const root = read(sql, dialect);
  const edits = columnsAmong(root ? outsideSubqueries(root) : []).flatMap(({ path, start, end }) => {
    const text = rename(path);
    return text === undefined ? [] : { start, end, text };
  });
  return root && edited(sql, edits);
}

/** The name's parts, where the expression is nothing but a name. */
export function pathOf(sql: string, dialect: Dialect): readonly string[] | undefined {
  const root = read(sql, dialect);
  return root?.kind === "name" ? root.path : undefined;
}

/**
 * A figure over many rows, as one expression that takes only the rows where the condition holds, if there is one.
 * Undefined for any other expression, and where that cannot be said with CASE.
 */
export function measure(sql: string, condition: string | undefined, dialect: Dialect): string | undefined {
  const root = read(sql, dialect);
  const isAggregate = (node: Node): node is Call => node.kind === "call" && !node.over && AGGREGATES.test(node.name);
  const calls = (root ? outsideSubqueries(root) : []).filter(isAggregate);
  if (!root || calls.length === 0) return undefined;
  if (condition === undefined) return sql;
  const skipsNull = ({ name, args }: Call): boolean =>
    args.length <= 1 && /^(sum|avg|min|max|count|median)$/.test(name);
  if (!calls.every(skipsNull) || everyNode(root).some(({ kind }) => kind === "subquery")) return undefined;
  const edits = calls.map(({ args: [arg], start, end }) => {
    const counts = !arg || arg.kind === "star";
    const value = `CASE WHEN ${condition} THEN ${counts ? "1" : (HEAD + sql).slice(arg.start, arg.end)} END`;
    return arg ? { start: arg.start, end: arg.end, text: value } : { start, end, text: `COUNT(${value})` };
  });
  return edited(sql, edits);
}

/** With its quoted names and its strings as another engine writes them. */
export function requoted(sql: string, from: Dialect, to: Dialect): string {
  const { quote, tokens } = DIALECTS[to];
  if (!DIALECTS[from].tokens.backslashEscapes === !tokens.backslashEscapes) return sql;
  const edits = tokenize(sql, from).flatMap(({ kind, value, start, end }) => {
    if (kind === "quoted") return { start, end, text: quote.name(value) };
    if (kind !== "string" || !/['"]/.test(sql.charAt(start))) return [];
    const plain = tokens.backslashEscapes ? value : value.replace(/\\([\\'"])/g, "$1");
    return { start, end, text: quote.literal({ type: "text", value: plain }) };
  });
  return splice(sql, edits);
}
