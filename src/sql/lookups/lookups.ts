import { findNamed } from "../../core/names.js";
import type { Parser } from "../parser.js";
import { Resolver } from "../resolve.js";
import { at, bodyOf, identifier, isQuery, kindOf, type Node, nodesIn, rewrite, unwrap } from "../tree.js";
import { Operands } from "./operands.js";
import { AGGREGATES, type Pair, type Search, Searches } from "./searches.js";
import { everyNode, isView, type Known, spellOut } from "./spell-out.js";

/** How many of a query's conditions, and of one IN list's values, are looked at. */
const MAX_TESTS = 100;

const EQUAL = ["eq", "neq", "is", "null_safe_eq", "null_safe_neq"];
const MATCH =
  /^(in|any|i?_?like|glob|similar_to|regexp_(i_)?like|contains|(starts|ends)_with|array_contains\w*|array_overlaps)$/;
const MATCH_FUNCTION = /^(regexp_(full_)?match(es)?|list_(contains|has)|find_in_set|prefix|suffix)$/i;

/** A place where a query counts on finding something in the data. */
export interface Lookup extends Search {
  /** The condition, and whether it is false where it finds nothing, as `=` is and `<>` is not. */
  readonly test: Node | undefined;
  readonly positive: boolean;
  /** It stands in the query's own text, and no NOT, OR or other branch makes up for it. */
  readonly direct: boolean;
}

export interface Lookups {
  readonly all: readonly Lookup[];
  /** The query as it would be if these found every row. */
  succeeding(lookups: readonly Lookup[]): string;
}

/** Undefined where the query cannot be parsed. */
export function lookupsIn(sql: string, known: Known, parser: Parser): Lookups | undefined {
  const query = parser.parse(sql);
  if (!query) return undefined;
  const root = spellOut(query, known, parser);
  const resolver = new Resolver(root, known.tables, parser.dialect);
  const operands = new Operands(resolver, parser);
  const searches = new Searches(parser, known);
  const nodes = everyNode(root);
  const direct = new Set(everyNode(root, (node) => !isView(node) && !offersAnother(node)));

  const tests = nodes.filter(isTest).slice(0, MAX_TESTS);
  const joins = [
    ...tests.map((test) => ({ test, place: test, pair: joined(test, operands) })),
    ...resolver.scopes.flatMap(({ select, sources }) =>
      nodesIn(bodyOf(select).joins).flatMap((join) =>
        nodesIn(join.using).map((key) => {
          const [a, b] = sources.flatMap(({ columns }) => findNamed(columns, identifier(key) ?? "") ?? []);
          const pair: Pair | undefined = a && b && [operands.ofOutput(a), operands.ofOutput(b)];
          return { test: undefined, place: join, pair };
        }),
      ),
    ),
  ].flatMap(({ pair, ...rest }) => (pair ? { pair, ...rest } : []));
  const pairs = joins.map(({ pair }) => pair);
  const lookups = (found: readonly Search[], test: Node | undefined, isDirect: boolean): Lookup[] => {
    const positive = !test || !isNegative(test);
    return found.map((search) => ({ ...search, test, positive, direct: isDirect && positive }));
  };
  const values = (test: Node): Search[] => searches.value(operands.of(positiveForm(test)), pairs);
  const all = [
    ...tests.flatMap((test) => lookups(values(test), test, direct.has(test))),
    ...joins.flatMap(({ pair, test, place }) => lookups(searches.join(pair), test, direct.has(place))),
    ...tests.flatMap((test) => lookups(members(test).flatMap(values), test, false)),
    ...nodes
      .filter((node) => AGGREGATES.includes(kindOf(node)) && !node.count && direct.has(node))
      .flatMap((node) => lookups(searches.any(operands.of(at(bodyOf(node), "this") ?? node)), undefined, true)),
  ];
  const succeeding = (chosen: readonly Lookup[]): string => {
    const rewrites = chosen.flatMap(({ test, positive }) =>
      test ? [[test, () => parser.expression(positive ? "(1 = 1)" : "(1 = 0)")] as const] : [],
    );
    return parser.write(rewrite(root, rewrites));
  };
  return { all, succeeding };
}

function isTest(node: Node): boolean {
  const kind = kindOf(node);
  return (
    EQUAL.includes(kind) ||
    MATCH.test(kind) ||
    (kind === "function" && MATCH_FUNCTION.test(identifier(bodyOf(node)) ?? "")) ||
    (kind === "gt" && kindOf(at(bodyOf(node), "left")) === "str_position")
  );
}

function isNegative(test: Node): boolean {
  return kindOf(test).endsWith("neq") || bodyOf(test).not === true;
}

function positiveForm(test: Node): Node {
  if (!isNegative(test)) return test;
  return kindOf(test).endsWith("neq") ? { eq: bodyOf(test) } : { [kindOf(test)]: { ...bodyOf(test), not: false } };
}

function offersAnother(node: Node): boolean {
  const whens = at(node, "case")?.whens;
  return (
    ["or", "not", "union", "except"].includes(kindOf(node)) ||
    bodyOf(node).not === true ||
    (Array.isArray(whens) && whens.length > 1)
  );
}

/** A list of several values, as one test for each. */
function members(test: Node): Node[] {
  const values = nodesIn(at(test, "in")?.expressions).slice(0, MAX_TESTS);
  return values.length > 1 ? values.map((value) => ({ in: { ...bodyOf(test), expressions: [value] } })) : [];
}

/** The two sides of `a = b`, `a = (SELECT b …)` or `a IN (SELECT b …)`. */
function joined(test: Node, operands: Operands): Pair | undefined {
  const { left, right, this: subject, query } = bodyOf(test);
  const sides = (kindOf(test) === "eq" ? [left, right] : [subject, query]).flatMap(nodesIn).map((side) => {
    const inner = unwrap(side, "paren", "subquery");
    const [item] = isQuery(inner) ? nodesIn(bodyOf(inner).expressions) : [inner];
    const forms = item ? operands.of(unwrap(item, "alias")) : [];
    return isQuery(inner) || forms.some(({ columns }) => columns.length > 0) ? forms : [];
  });
  const [a, b] = sides;
  return a?.length && b?.length ? [a, b] : undefined;
}
